(self_expression) @self
([(type_identifier) (simple_identifier)] @self (#eq? @self "Self"))
(super_expression) @super
(user_type (type_identifier) @type . (type_arguments) @arguments) @generic
(user_type (type_identifier) @value .) @expression
(navigation_expression target: (_) @object suffix: (navigation_suffix suffix: (simple_identifier) @name)) @reference
(user_type (type_identifier) @object . (type_identifier) @name @reference)
; `.name` is a member of the type that is expected there.
[(prefix_expression "." target: (simple_identifier) @name) (pattern "." . (simple_identifier) @name)] @literal @reference
((call_expression . (_) @object (call_suffix (value_arguments (value_argument name: (_ (simple_identifier) @name)) @reference))) (#set! space "parameter"))

((call_expression . (_) @value (call_suffix (value_arguments "["))) @expression (#set! steps "*"))
(call_expression . (_) @callee) @call
(call_expression (call_suffix [(value_arguments) @arguments (lambda_literal) @argument])) @call
((constructor_expression . (_) @callee) @call (#set! constructs))
[(as_expression (as_operator) . (_) @type) (optional_type . (_) @type) (type_annotation (_) @type) (existential_type (_) @type) (opaque_type (_) @type)] @expression
[(try_expression expr: (_) @value) (await_expression expr: (_) @value) (postfix_expression target: (_) @value) (value_argument value: (_) @value)
 (nil_coalescing_expression value: (_) @value)] @expression
((array_type (_) @argument) @builtin (#set! name "Array"))
((line_string_literal) @builtin (#set! name "String"))
(value_argument value: (_) @value) @literal @expects
(property_declaration (type_annotation) @type value: (_) @value) @expects
