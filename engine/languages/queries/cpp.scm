; What C++ adds to c.scm.

; GoogleTest and CppUTest name a suite and a case, and Boost.Test only the case.
(function_definition
  !type
  declarator: (function_declarator
    declarator: (identifier) @_macro (#match? @_macro "^([A-Z]+_)*TEST(_[FP])?$")
    parameters: (parameter_list . (parameter_declaration) @scope . (parameter_declaration) @name))) @test_case
(function_definition
  !type
  declarator: (function_declarator
    declarator: (identifier) @_macro (#match? @_macro "TEST_(CASE|METHOD)(_TEMPLATE)?$")
    parameters: (parameter_list . (parameter_declaration) @name))) @test_case
; Catch2 and doctest, whose title is the first string.
((expression_statement
   (call_expression
     function: (identifier) @_macro (#match? @_macro "TEST_CASE|^(SCENARIO|SECTION|SUBCASE|TEST_SUITE)")
     arguments: [(argument_list . (string_literal) @name) (argument_list . (identifier) . (string_literal) @name)])) @test_case
 . (compound_statement) @body @end)

; With no type and such a name, it is a macro and no constructor.
(declaration
  !type
  declarator: (function_declarator declarator: (identifier) @name (#match? @name "^[A-Z][A-Z0-9]*_[A-Z0-9_]+$"))) @local

(field_declaration
  declarator: (function_declarator
    declarator: (parenthesized_declarator (pointer_declarator (function_declarator declarator: (_) @name))))) @method
(function_definition
  declarator: (function_declarator
    declarator: (parenthesized_declarator (pointer_declarator (function_declarator declarator: (_) @path))))) @function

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
