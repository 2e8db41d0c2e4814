((this_expression) @self (#eq? @self "this"))
(super_expression) @super
(user_type (identifier) @type . (type_arguments) @arguments) @generic
(user_type (identifier) @value .) @expression
(navigation_expression . (_) @object (identifier) @name .) @reference
(user_type (identifier) @object . (identifier) @name @reference)
((user_type (identifier) @name @reference) (#set! space "type"))
(import (qualified_identifier (identifier) @name @reference) @source)
((call_expression . (_) @object (value_arguments (value_argument . (identifier) @name "=") @reference)) (#set! space "parameter"))
((constructor_invocation . (_) @object (value_arguments (value_argument . (identifier) @name "=") @reference)) (#set! space "parameter"))

(call_expression . (call_expression) @value . (annotated_lambda)) @expression
(call_expression . (_) @callee) @call
(call_expression (value_arguments) @arguments) @call
(call_expression (type_arguments) @type_arguments) @call
(call_expression (annotated_lambda (lambda_literal) @argument)) @call
(value_argument . (identifier) @key "=" (_) @value) @named
((index_expression . (_) @value) @expression (#set! steps "get()"))
[(as_expression right: (_) @type) (delegation_specifier (_) @type) (constructor_invocation . (_) @type) (explicit_delegation . (_) @type)
 (nullable_type (_) @type) (type_projection (_) @type .)] @expression
[(parenthesized_expression (_) @value) (value_argument (_) @value .) (unary_expression argument: (_) @value "!!")
 (binary_expression left: (_) @value "?:" right: (_) @value)] @expression
((string_literal) @builtin (#set! name "String"))
((number_literal) @builtin (#set! name "Int"))
