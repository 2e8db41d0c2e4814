[(class_definition name: (_) @name) (extension_type_declaration name: (_) @name)] @class
(mixin_declaration (identifier) @name (class_body) @body) @trait
(enum_declaration name: (_) @name) @enum
(enum_constant name: (_) @name) @constant
(extension_declaration class: (type_identifier) @name) @extension
(type_alias . (type_identifier) @name "=") @type
(type_alias (type_identifier) @name . (formal_parameter_list)) @type

; A body follows its signature, and is no part of that node.
([(function_signature name: (_) @name) (getter_signature name: (_) @name) (setter_signature name: (_) @name)] @function
 . (function_body) @body @end)
((method_signature [
   (function_signature name: (_) @name)
   (getter_signature name: (_) @name)
   (setter_signature name: (_) @name)
   (operator_signature (binary_operator) @name)
   (constructor_signature (identifier) @name . (formal_parameter_list))
   (factory_constructor_signature (identifier) @name . (formal_parameter_list))]) @method
 . (function_body) @body @end)
(declaration [
  (function_signature name: (_) @name)
  (getter_signature name: (_) @name)
  (setter_signature name: (_) @name)
  (constructor_signature (identifier) @name . (formal_parameter_list))
  (constant_constructor_signature (identifier) @name . (formal_parameter_list))
  (redirecting_factory_constructor_signature (identifier) @name . (formal_parameter_list))]) @method
(program (function_signature name: (_) @name) @function)

(static_final_declaration . (identifier) @name) @constant
(initialized_identifier . (identifier) @name) @variable
(annotation) @decorator
(function_expression) @local

(expression_statement
  . (identifier) @_call (#any-of? @_call "test" "group" "testWidgets")
  . (selector (argument_part (arguments . (argument (string_literal) @name))))) @test_case

[(import_specification (configurable_uri (uri) @source))
 (library_export (configurable_uri (uri) @source))
 (part_directive (uri) @source)] @import
