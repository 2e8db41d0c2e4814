((function_declaration name: (method_index_expression table: (_) @owner @type method: (_) @name)) @define.method (#set! has_self))
(function_declaration name: (dot_index_expression table: (_) @owner field: (_) @name)) @define.function
(function_declaration "local" name: (identifier) @name) @define.function
((function_declaration name: (identifier) @name) @define.function (#set! hoist "file"))
((function_definition) @scope.function (#set! lambda))
[(block) (for_statement)] @scope.block
(parameters name: (_) @name @define.parameter)
((table_constructor) @scope.class (#set! literal))
(field . name: (identifier) @name value: (_) @value) @define.field

((variable_declaration (assignment_statement (variable_list name: (identifier) @name) (expression_list) @value)) @define.variable (#set! positional))
(variable_declaration (variable_list name: (identifier) @name)) @define.variable
[(for_generic_clause (variable_list name: (_) @name)) (for_numeric_clause name: (_) @name)] @define.variable
((assignment_statement (variable_list . (dot_index_expression table: (identifier) @owner field: (_) @name)) (expression_list . (_) @value)) @define.field
  (#set! assigned))
((chunk (assignment_statement (variable_list . (identifier) @name) (expression_list . (_) @value)) @define.variable))
((chunk (return_statement (expression_list (_) @value)) @define.wildcard) (#set! space "export"))
((function_declaration body: (block (return_statement (expression_list) @return))))
