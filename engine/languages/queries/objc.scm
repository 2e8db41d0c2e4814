; What Objective-C adds to c.scm. A method goes by the first part of its selector.

[(class_interface . (identifier) @name category: (_)) (class_implementation . (identifier) @name category: (_))] @extension
(class_interface . (identifier) @name . "(" . ")") @extension
[(class_interface "@interface" . (identifier) @name) (class_implementation "@implementation" . (identifier) @name)] @class
(protocol_declaration "@protocol" . (identifier) @name) @interface

(method_declaration (method_type) . (identifier) @name) @method
(method_definition (method_type) . (identifier) @name (compound_statement) @body) @method
(property_declaration
  (struct_declaration
    (struct_declarator [
      (identifier) @name
      (_ declarator: [(identifier) @name (_ declarator: (identifier) @name) (_ (_ declarator: (identifier) @name))])]))) @property

(module_import path: (_) @source) @import
