(namespace_definition name: (_) @name body: (_)) @define.module
(namespace_definition name: (_) @package !body)
(namespace_definition body: (_) @scope.shared)
(namespace_use_declaration (namespace_use_clause . [(qualified_name) (name)] @source alias: (_) @name) @define.import)
(namespace_use_declaration (namespace_use_clause . [(qualified_name (name) @name) (name) @name] @source !alias) @define.import)
(namespace_use_declaration (namespace_name) @source body: (_ (namespace_use_clause . (name) @member alias: (_) @name) @define.import))
(namespace_use_declaration (namespace_name) @source body: (_ (namespace_use_clause . (name) @name @member !alias) @define.import))

(class_declaration name: (_) @name) @define.class
(class_declaration body: (_ (use_declaration [(name) (qualified_name)] @base))) @define.class
(class_declaration [(base_clause) (class_interface_clause)] @bases) @define.class
(interface_declaration name: (_) @name (base_clause)? @bases) @define.interface
(trait_declaration name: (_) @name) @define.trait
(enum_declaration name: (_) @name) @define.enum
(anonymous_class [(base_clause) (class_interface_clause)]? @bases) @scope.class
[(const_element . (name) @name) (enum_case name: (_) @name)] @define.constant

[(function_definition name: (_) @name return_type: (_)? @returns) (method_declaration name: (_) @name return_type: (_)? @returns)] @define.function
[(anonymous_function return_type: (_)? @returns) (arrow_function return_type: (_)? @returns body: (_) @result)] @scope.function
(return_statement (_) @return)
([(simple_parameter type: (_)? @type name: (variable_name (name) @name)) (variadic_parameter name: (variable_name (name) @name))
  (property_promotion_parameter type: (_)? @type name: (variable_name (name) @name))] @define.parameter
  (#set! space "variable"))
((property_promotion_parameter type: (_)? @type name: (variable_name (name) @name @define.field)) (#set! space "field") (#set! hoist "class"))
((property_declaration type: (_)? @type (property_element name: (variable_name (name) @name)) @define.field) (#set! space "field"))
((assignment_expression left: (member_access_expression object: (variable_name) @owner name: (name) @name) right: (_) @value) @define.field
  (#eq? @owner "$this") (#set! space "field") (#set! instance) (#set! assigned))
([(assignment_expression left: (variable_name (name) @name) right: (_) @value) (static_variable_declaration name: (variable_name (name) @name))
  (assignment_expression left: (subscript_expression . (variable_name (name) @name)))]
  @define.variable (#set! space "variable"))
([(list_literal (variable_name (name) @name @define.variable))
  (foreach_statement (_) . [(variable_name (name) @name @define.variable) (_ (variable_name (name) @name @define.variable))] . body: (_))
  (catch_clause type: (_) @type name: (variable_name (name) @name @define.variable))]
  (#set! space "variable"))
(if_statement condition: (parenthesized_expression (binary_expression left: (_) @name operator: "instanceof" right: (_) @type)) body: (_) @narrow)
