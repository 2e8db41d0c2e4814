((builtin_function (builtin_identifier) @_name) @self (#eq? @_name "@This"))
((builtin_function (builtin_identifier) @_name (arguments (string) @source)) @module (#eq? @_name "@import"))
((field_expression object: (_) @object member: (_) @name) @reference (#set! space "member"))
((initializer_list (assignment_expression left: (field_expression !object member: (_) @name) @reference)) @literal (#set! space "member"))
(call_expression function: (_) @callee) @call
; A pointer, a slice, an optional and an error union are taken for what they hold.
[(struct_initializer . (_) @type) (pointer_type (_) @type .) (slice_type (_) @type .) (array_type (_) @type .) (nullable_type (_) @type)
 (error_union_type ok: (_) @type)] @expression
[(try_expression (_) @value) (null_coercion_expression (_) @value) (dereference_expression (_) @value) (index_expression object: (_) @value)
 (parenthesized_expression (_) @value) (catch_expression . (_) @value) (unary_expression argument: (_) @value)
 (binary_expression left: (_) @value operator: "orelse") (anonymous_struct_initializer (_) @value)] @expression
[(struct_initializer . (_) @type (initializer_list) @value) (variable_declaration type: (_) @type "=" . (_) @value)] @expects
((field_expression !object member: (_) @name) @reference (#set! guess))
