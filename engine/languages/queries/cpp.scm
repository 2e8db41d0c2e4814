; What C++ adds to c.scm.

(function_definition
  declarator: [
    (function_declarator declarator: [(field_identifier) (qualified_identifier) (destructor_name) (operator_name) (template_function)] @path)
    (pointer_declarator declarator: (function_declarator declarator: (_) @path))
    (reference_declarator (function_declarator declarator: (_) @path))
    (pointer_declarator declarator: (_ (function_declarator declarator: (_) @path)))
    (operator_cast) @path
    (qualified_identifier) @path]) @function

(field_declaration
  declarator: [
    (function_declarator declarator: [(field_identifier) (operator_name)] @name)
    (pointer_declarator declarator: (function_declarator declarator: [(field_identifier) (operator_name)] @name))
    (reference_declarator (function_declarator declarator: (_) @name))]) @method

(declaration
  declarator: [
    (function_declarator declarator: [(destructor_name) (operator_name)] @name)
    (reference_declarator (function_declarator declarator: (_) @path))]) @function

(class_specifier name: (_) @path body: (_)) @class
(struct_specifier name: [(template_type) (qualified_identifier)] @path body: (_)) @struct
(namespace_definition name: (_) @path) @module
[(alias_declaration name: (_) @name) (concept_definition name: (_) @name)] @type

(field_declaration (storage_class_specifier) declarator: (field_identifier) @name default_value: (_)) @constant
(field_declaration declarator: (reference_declarator (field_identifier) @name)) @property

(template_declaration [(template_parameter_list) (requires_clause)] @decorator)
(lambda_expression) @local
