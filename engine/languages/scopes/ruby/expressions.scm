(self) @self
((call receiver: (self) method: (_) @_name) @self (#eq? @_name "class"))
((call receiver: (_) @type method: (_) @_name) @expression (#eq? @_name "new"))
((call receiver: (_) @value method: (_) @_name) @expression (#any-of? @_name "dup" "clone" "freeze" "tap"))
(call method: (_) @value) @expression
[(call receiver: (_) @object method: (_) @name) (scope_resolution scope: (_) @object name: (_) @name)] @reference
(scope_resolution !scope name: (_) @name @source) @reference
(call method: (_) @callee arguments: (_)? @arguments) @call
[(parenthesized_statements (_) @value .) (assignment right: (_) @value) (operator_assignment right: (_) @value)
 (binary left: (_) @value operator: "||" right: (_) @value)] @expression
([(string) (array) (hash) (integer) (regex) (simple_symbol)] @builtin (#set! name "Object"))
