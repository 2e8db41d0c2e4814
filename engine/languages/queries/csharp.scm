[(namespace_declaration name: (_) @path) (file_scoped_namespace_declaration name: (_) @path)] @module
[(class_declaration name: (_) @name) (record_declaration name: (_) @name)] @class
(struct_declaration name: (_) @name) @struct
(interface_declaration name: (_) @name) @interface
(enum_declaration name: (_) @name) @enum
(delegate_declaration name: (_) @name) @type

[(method_declaration name: (_) @name)
 (constructor_declaration name: (_) @name)
 (destructor_declaration name: (_) @name)
 (operator_declaration operator: _ @name)
 (conversion_operator_declaration type: (_) @name)] @method
(local_function_statement name: (_) @name) @function

[(property_declaration name: (_) @name)
 (event_declaration name: (_) @name)
 (indexer_declaration "this" @name)
 (event_field_declaration (variable_declaration (variable_declarator name: (_) @name)))] @property
(record_declaration (parameter_list (parameter name: (_) @name) @property))

(enum_member_declaration name: (_) @name) @constant
(field_declaration (modifier "const") (variable_declaration (variable_declarator name: (_) @name))) @constant
(field_declaration (variable_declaration (variable_declarator name: (_) @name))) @variable

(using_directive [(identifier) (qualified_name)] @source .) @import
