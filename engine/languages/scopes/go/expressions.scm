(selector_expression operand: (_) @object field: (_) @name) @reference
(qualified_type package: (_) @object name: (_) @name) @reference
((literal_value (keyed_element key: (literal_element (identifier) @name)) @reference) @literal (#set! or_value))

((call_expression function: (identifier) @_name arguments: (argument_list . (_) @type)) @expression (#any-of? @_name "new" "make"))
((call_expression function: (identifier) @_name arguments: (argument_list . (_) @value)) @expression (#eq? @_name "append"))
(call_expression function: (_) @callee type_arguments: (_)? @type_arguments arguments: (_) @arguments) @call
(generic_type type: (_) @type type_arguments: (_) @arguments) @generic
((index_expression operand: (_) @type index: (_) @argument) @generic (#set! steps "__index__()|"))

[(composite_literal type: (_) @type) (type_assertion_expression type: (_) @type) (type_conversion_expression type: (_) @type)
 (parameter_declaration type: (_) @type)] @expression
((unary_expression operator: "<-" operand: (_) @value) @expression (#set! steps "__index__()"))
[(parenthesized_expression (_) @value) (parenthesized_type (_) @value) (pointer_type (_) @value) (type_elem (_) @value)
 (type_constraint (_) @value) (literal_element (_) @value) (unary_expression operand: (_) @value)
 (slice_expression operand: (_) @value) (binary_expression left: (_) @value)] @expression
([(expression_list) (parameter_list)] @items @tuple (#set! bare))

([(slice_type element: (_) @argument) (array_type element: (_) @argument) (implicit_length_array_type element: (_) @argument)] @builtin
  (#set! name "slice"))
((map_type key: (_) @argument value: (_) @argument) @builtin (#set! name "mapping"))
((channel_type value: (_) @argument) @builtin (#set! name "channel"))
([(interpreted_string_literal) (raw_string_literal)] @builtin (#set! name "string"))

((expression_list) @items @pattern (#set! positional))

(composite_literal type: (_) @type body: (_) @value) @expects
((literal_value (literal_element) @value) @literal @expects (#set! steps "__index__()"))
((literal_value (keyed_element key: (_) @key value: (_) @value) @expects) @literal (#set! steps "__index__()"))
