((function_definition name: (_) @name) @define.function (#set! hoist "file"))
((declaration_command ["local" "declare" "typeset"] [(variable_name) @name (variable_assignment name: (variable_name) @name)] @define.variable)
  (#set! space "variable"))
([(variable_assignment name: (variable_name) @name) (for_statement variable: (_) @name)] @define.variable
  (#set! space "variable") (#set! captures) (#set! hoist "file") (#set! assigned))
