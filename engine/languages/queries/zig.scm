(function_declaration name: (_) @name) @function
(test_declaration [(string) (identifier)] @name (block) @body) @test_case

(variable_declaration . (identifier) @name [(struct_declaration) (union_declaration) (opaque_declaration)]) @struct
(variable_declaration . (identifier) @name [(enum_declaration) (error_set_declaration)]) @enum
[(enum_declaration (container_field name: (_) @name) @constant) (error_set_declaration (identifier) @name @constant)]
(container_field name: (identifier) @name) @property

; Imports, and short names for what they hold, define nothing.
(variable_declaration . (identifier) @name (builtin_function (builtin_identifier) @_call (#eq? @_call "@import"))) @local
(variable_declaration . (identifier) @name (field_expression member: (_) @_member (#eq? @name @_member))) @local

(variable_declaration "const" . (identifier) @name) @constant
(variable_declaration "var" . (identifier) @name) @variable
(comptime_declaration) @local

(builtin_function (builtin_identifier) @_call (#eq? @_call "@import") (arguments . (string) @source)) @import
