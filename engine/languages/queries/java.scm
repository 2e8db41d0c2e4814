[(class_declaration name: (_) @name) (record_declaration name: (_) @name)] @class
[(interface_declaration name: (_) @name) (annotation_type_declaration name: (_) @name)] @interface
(enum_declaration name: (_) @name) @enum

[(method_declaration name: (_) @name)
 (constructor_declaration name: (_) @name)
 (compact_constructor_declaration name: (_) @name)
 (annotation_type_element_declaration name: (_) @name)] @method

(enum_constant name: (_) @name) @constant
(constant_declaration declarator: (_ name: (_) @name)) @constant
(field_declaration declarator: (_ name: (_) @name)) @variable
(record_declaration parameters: (_ (formal_parameter name: (_) @name) @property))

(import_declaration [(scoped_identifier) (identifier)] @source) @import
