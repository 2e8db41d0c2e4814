(class_declaration declaration_kind: "extension" name: (_) @path) @extension
(class_declaration declaration_kind: "struct" name: (_) @name) @struct
(class_declaration declaration_kind: "enum" name: (_) @name) @enum
(class_declaration name: (type_identifier) @name) @class
(protocol_declaration name: (_) @name) @interface
[(typealias_declaration (type_identifier) @name) (associatedtype_declaration (type_identifier) @name)] @type

[(function_declaration name: (simple_identifier) @name)
 (protocol_function_declaration name: (simple_identifier) @name)] @function
(function_declaration name: _ @name (#match? @name "^[-+*/%=<>!&|^~?.]+$")) @function
[(init_declaration "init" @name) (deinit_declaration "deinit" @name)] @method
(subscript_declaration "subscript" @name (computed_property) @body) @method

(enum_entry name: (simple_identifier) @name) @constant
[(property_declaration (pattern (simple_identifier) @name))
 (protocol_property_declaration (pattern (simple_identifier) @name))] @variable

(statements) @local

(import_declaration (identifier) @source) @import

(macro_declaration (simple_identifier) @name) @macro

; Quick.
(call_expression
  . (simple_identifier) @_call (#match? @_call "^[fx]?(describe|context|it)$")
  (call_suffix (value_arguments . (value_argument (line_string_literal) @name)) (lambda_literal) @body)) @test_case
