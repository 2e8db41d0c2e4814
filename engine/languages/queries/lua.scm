(function_declaration name: (_) @path) @function

(assignment_statement
  (variable_list . name: [
    (identifier) @name
    (dot_index_expression table: (_) @scope field: (_) @name)
    (bracket_index_expression table: (_) @scope field: (string) @name)])
  (expression_list . value: [
    (function_definition body: (_)? @body)
    (binary_expression right: (function_definition body: (_)? @body))])) @function
(field
  name: [(identifier) (string)] @name
  value: [(function_definition body: (_)? @body) (binary_expression right: (function_definition body: (_)? @body))]) @method

; Imports, and short names for what they hold, define nothing.
(assignment_statement
  (variable_list . name: (identifier) @name)
  (expression_list . value: (function_call name: (identifier) @_call (#eq? @_call "require")))) @local
(assignment_statement
  (variable_list . name: (identifier) @name)
  (expression_list . value: (dot_index_expression field: (_) @_field (#eq? @name @_field)))) @local

(chunk
  [(variable_declaration (assignment_statement (variable_list name: (identifier) @name))) @variable
   (assignment_statement (variable_list name: [(identifier) @name (dot_index_expression table: (_) @scope field: (_) @name)])) @variable])

(assignment_statement
  (variable_list name: (dot_index_expression table: (identifier) @_self field: (_) @name))
  (#eq? @_self "self")) @attribute

(function_call
  name: (identifier) @_call (#eq? @_call "require")
  arguments: (arguments . (string) @source)) @import

; Busted.
(function_call
  name: (identifier) @_call (#any-of? @_call "describe" "context" "it" "test")
  arguments: (arguments . (string) @name . (function_definition))) @test_case
