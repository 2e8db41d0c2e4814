(package_declaration [(identifier) (scoped_identifier)] @package)
((import_declaration "static" (scoped_identifier) @source (asterisk)) @define.wildcard (#set! static))
(import_declaration [(identifier) (scoped_identifier)] @source (asterisk)) @define.wildcard
(import_declaration (scoped_identifier scope: (_) @source name: (_) @name @member) .) @define.import

(class_declaration name: (_) @name superclass: (superclass (_) @base)? body: (_) @body) @define.class
(class_declaration interfaces: (super_interfaces (type_list) @bases)) @define.class
(record_declaration name: (_) @name interfaces: (super_interfaces (type_list) @bases)? body: (_) @body) @define.class
(interface_declaration name: (_) @name (extends_interfaces (type_list) @bases)? body: (_) @body) @define.interface
(annotation_type_declaration name: (_) @name) @define.interface
(enum_declaration name: (_) @name interfaces: (super_interfaces (type_list) @bases)? body: (_) @body) @define.enum
(enum_declaration "enum" @base) @define.enum
(enum_declaration name: (_) @type body: (enum_body (enum_constant name: (_) @name) @define.constant))
(enum_declaration name: (_) @base body: (enum_body (enum_constant body: (_) @scope.class)))
(object_creation_expression type: (_) @base (class_body) @scope.class)
(type_parameter (type_identifier) @name (type_bound)? @bases) @define.type_parameter

((method_declaration !body) @define.method (#set! abstract))
((method_declaration type: (_) @returns name: (_) @name) @define.method (#set! space "method"))
((annotation_type_element_declaration type: (_) @returns name: (_) @name) @define.method (#set! space "method"))
([(constructor_declaration name: (_) @name) (compact_constructor_declaration name: (_) @name)] @define.constructor
  (#set! space "constructor"))
(lambda_expression body: (_) @result) @scope.function
(return_statement (_) @return)
[(block) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement) (switch_block) (switch_rule)] @scope.block

((record_declaration parameters: (formal_parameters (formal_parameter type: (_) @type name: (_) @name) @define.field)) (#set! accessor))
(formal_parameter type: (_) @type name: (_) @name) @define.parameter
((spread_parameter (_) @type . (variable_declarator name: (_) @name)) @define.parameter (#set! variadic))
(lambda_expression parameters: (identifier) @name @define.parameter)
(inferred_parameters (identifier) @name @define.parameter)

(field_declaration type: (_) @type declarator: (variable_declarator name: (_) @name) @define.field)
(constant_declaration type: (_) @type declarator: (variable_declarator name: (_) @name) @define.constant)
((local_variable_declaration type: (_) @_type declarator: (variable_declarator name: (_) @name value: (_) @value) @define.variable) (#eq? @_type "var"))
((local_variable_declaration type: (_) @type declarator: (variable_declarator name: (_) @name) @define.variable) (#not-eq? @type "var"))
((enhanced_for_statement type: (_) @_type name: (_) @name @define.variable value: (_) @value) (#eq? @_type "var") (#set! steps "*"))
((enhanced_for_statement type: (_) @type name: (_) @name @define.variable value: (_) @value) (#not-eq? @type "var"))
((resource type: (_) @_type name: (_) @name value: (_) @value) @define.variable (#eq? @_type "var"))
((resource type: (_) @type name: (_) @name) @define.variable (#not-eq? @type "var"))
(catch_formal_parameter (catch_type) @type name: (_) @name) @define.variable
(instanceof_expression right: (_) @type name: (_) @name) @define.variable
[(type_pattern (_) @type . (identifier) @name) (record_pattern_component (_) @type . (identifier) @name)] @define.variable
((labeled_statement (identifier) @name) @define.label (#set! space "label"))
