(function_statement (function_name) @name "{" @body) @function
(class_statement . (simple_name) @name) @class
(class_method_definition (simple_name) @name "{" @body) @method
(class_property_definition (variable) @name) @property
(enum_statement (simple_name) @name) @enum
(enum_member (simple_name) @name) @constant
(program
  (statement_list
    (pipeline (assignment_expression (left_assignment_expression) @name (#match? @name "^[$][A-Za-z_0-9:]+ *$")) @variable)))

; Pester.
(command
  command_name: (_) @_call (#match? @_call "^([Dd]escribe|[Cc]ontext|[Ii]t)$")
  command_elements: (_ . (command_argument_sep) . (array_literal_expression) @name)) @test_case

(command (command_invokation_operator) @_dot (#eq? @_dot ".") command_name: (_) @source) @import
(command
  command_name: (_) @_call (#match? @_call "^[Ii]mport-[Mm]odule$")
  command_elements: (_ . (command_argument_sep) . [(generic_token) (array_literal_expression)] @source)) @import
