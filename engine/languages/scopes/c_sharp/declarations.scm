(using_directive name: (_) @name [(qualified_name) (identifier)] @source) @define.import
((using_directive "static" [(qualified_name) (identifier)] @source) @define.wildcard (#set! static))
(using_directive !name [(qualified_name) (identifier)] @source) @define.wildcard
(namespace_declaration name: (_) @name) @define.module
((file_scoped_namespace_declaration name: (_) @name) @define.module (#set! rest))

[(class_declaration name: (_) @name body: (_)? @body) (record_declaration name: (_) @name body: (_)? @body)] @define.class
[(class_declaration (base_list) @bases) (record_declaration (base_list) @bases)] @define.class
(struct_declaration name: (_) @name (base_list)? @bases body: (_) @body) @define.struct
(interface_declaration name: (_) @name (base_list)? @bases body: (_) @body) @define.interface
(enum_declaration name: (_) @name) @define.enum
(enum_member_declaration name: (_) @name) @define.constant
(type_parameter name: (_) @name) @define.type_parameter
(type_parameter_constraints_clause . (identifier) @name (type_parameter_constraint type: (_) @base)) @bound

((method_declaration parameters: (parameter_list . (parameter (modifier) @_this type: (_) @owner))) @define.method (#eq? @_this "this") (#set! also_bound))
(method_declaration returns: (_) @returns name: (_) @name) @define.method
[(local_function_statement type: (_) @returns name: (_) @name) (delegate_declaration type: (_) @returns name: (_) @name)] @define.function
((indexer_declaration type: (_) @returns) @define.method (#set! name "__index__"))
((constructor_declaration name: (_) @name) @define.constructor (#set! space "constructor"))
[(lambda_expression body: (_) @result) (anonymous_method_expression) (operator_declaration) (conversion_operator_declaration) (accessor_declaration)] @scope.function
[(block) (for_statement) (foreach_statement) (using_statement) (catch_clause) (switch_expression_arm)] @scope.block

[(record_declaration (parameter_list (parameter type: (_) @type name: (_) @name) @define.field))
 (class_declaration (parameter_list (parameter type: (_) @type name: (_) @name) @define.field))]
((parameter (modifier) @_this) @define.parameter (#eq? @_this "this") (#set! receiver))
((parameter "=") @define.parameter (#set! optional))
(parameter type: (_)? @type name: (_) @name) @define.parameter
((parameter_list type: (_) @type name: (_) @name @define.parameter) (#set! variadic))
(implicit_parameter) @name @define.parameter

[(property_declaration type: (_) @type name: (_) @name) (event_declaration type: (_) @type name: (_) @name)] @define.field
((variable_declaration type: (implicit_type) (variable_declarator name: (_) @name (_) @value .) @define.variable))
(variable_declaration type: (_) @type (variable_declarator name: (_) @name) @define.variable (#not-eq? @type "var"))
((foreach_statement type: (_) @type left: (identifier) @name @define.variable right: (_) @value) (#set! inferred) (#set! steps "*"))
[(declaration_pattern type: (_) @type name: (_) @name) (declaration_expression type: (_) @type name: (_) @name)
 (catch_declaration type: (_) @type name: (_) @name) (parenthesized_variable_designation name: (_) @name) (from_clause name: (_) @name)] @define.variable
