(class_declaration "interface" name: (_) @name) @interface
(class_declaration (modifiers (class_modifier "enum")) name: (_) @name) @enum
[(class_declaration name: (_) @name) (object_declaration name: (_) @name) (companion_object name: (_) @name)] @class
(type_alias type: (_) @name) @type

(function_declaration (user_type) @scope . name: (_) @name (function_body)? @body) @function
(function_declaration name: (_) @name (function_body)? @body) @function
(secondary_constructor "constructor" @name (block)? @body) @method

(enum_entry (identifier) @name) @constant
(class_parameter ["val" "var"] (identifier) @name) @property
(property_declaration (user_type) @scope . (variable_declaration . (identifier) @name)) @variable
(property_declaration (variable_declaration . (identifier) @name)) @variable

[(anonymous_initializer) (lambda_literal) (anonymous_function) (getter) (setter)] @local

(import (qualified_identifier) @source) @import

; Kotest and Spek.
(call_expression
  (call_expression
    . (identifier) @_call (#any-of? @_call "test" "describe" "context" "it" "should")
    (value_arguments . (value_argument (string_literal) @name)))
  (annotated_lambda) @body) @test_case
