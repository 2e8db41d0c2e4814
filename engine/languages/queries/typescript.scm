(abstract_class_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @interface
(type_alias_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @enum
(enum_body [name: (_) @name @constant (enum_assignment name: (_) @name) @constant])
(internal_module name: (_) @path) @module
(module name: (_) @name) @module

(function_signature name: (_) @name) @function
[(method_signature name: (_) @name) (abstract_method_signature name: (_) @name)] @method

(public_field_definition
  name: (_) @name
  value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @method
(public_field_definition name: (_) @name) @property
(interface_body (property_signature name: (_) @name type: (type_annotation (function_type))) @method)
(interface_body (property_signature name: (_) @name) @property)
(type_alias_declaration
  value: [
    (object_type (property_signature name: (_) @name) @property)
    (_ (object_type (property_signature name: (_) @name) @property))])
[(required_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @name)
 (optional_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @name)] @attribute

(import_require_clause source: (_) @source) @import
