((identifier) @self (#eq? @self "self"))
((function_call name: (identifier) @_name arguments: (arguments (string) @source)) @module (#eq? @_name "require"))
((function_call name: (identifier) @_name arguments: (arguments . (_) @value (_) @value)) @expression (#eq? @_name "setmetatable"))
[(dot_index_expression table: (_) @object field: (_) @name) (method_index_expression table: (_) @object method: (_) @name)] @reference
(function_call name: (_) @callee arguments: (_) @arguments) @call
[(parenthesized_expression (_) @value) (binary_expression left: (_) @value "or" right: (_) @value)] @expression
((expression_list) @items @tuple (#set! bare))
((string) @builtin (#set! name "string"))
