([(identifier) (type_identifier)] @self (#eq? @self "Self"))
((scoped_identifier path: (self) @module) (#set! outwards "0"))
((scoped_type_identifier path: (self) @module) (#set! outwards "0"))
((scoped_use_list path: (self) @module) (#set! outwards "0"))
(self) @self
(crate) @module
([(super) (scoped_identifier name: (super))] @module (#set! outwards))

[(scoped_identifier path: (_) @object name: (_) @name) (scoped_type_identifier path: (_) @object name: (_) @name)] @reference
(field_expression value: (_) @object field: (field_identifier) @name) @reference
((call_expression function: [(field_expression field: (_) @name) @reference (generic_function function: (field_expression field: (_) @name) @reference)])
  (#set! space "value"))
([(scoped_identifier path: [(identifier) @name (scoped_identifier name: (_) @name)] @reference)
  (scoped_type_identifier path: [(identifier) @name (scoped_identifier name: (_) @name)] @reference)
  (use_wildcard [(identifier) @name (scoped_identifier name: (_) @name)] @reference)
  (scoped_use_list path: [(identifier) @name (scoped_identifier name: (_) @name)] @reference)]
  (#set! space "type"))
((macro_invocation macro: [(identifier) @name (scoped_identifier name: (_) @name)] @reference) (#set! space "macro"))
([(use_declaration argument: [(identifier) @name (scoped_identifier name: (_) @name)] @reference)
  (use_list [(identifier) @name (scoped_identifier name: (_) @name)] @reference)
  (use_as_clause path: [(identifier) @name (scoped_identifier name: (_) @name)] @reference)]
  (#set! space "any"))

; In `use a::{b::c}`, the first name of each path in the list is a member of the list's own path.
(scoped_use_list path: (_) @object list: (use_list [
  (identifier) @name
  (use_list (identifier) @name)
  (_ . (identifier) @name)
  (_ . (scoped_identifier . (identifier) @name))
  (_ . (scoped_identifier . (scoped_identifier . (identifier) @name)))] @reference))

((struct_expression name: (_) @object body: (field_initializer_list (field_initializer field: (_) @name) @reference)))
((struct_pattern type: (_) @object (field_pattern name: (field_identifier) @name) @reference))
(generic_type type: (_) @object type_arguments: (type_arguments (type_binding name: (_) @name) @reference))
((token_tree (identifier) @name @reference) (#set! guess))

(call_expression function: (_) @callee arguments: (_) @arguments) @call
[(generic_type type: (_) @type type_arguments: (_) @arguments) (generic_function function: (_) @type type_arguments: (_) @arguments)
 (generic_type_with_turbofish type: (_) @type type_arguments: (_) @arguments)] @generic
(field_expression value: (_) @value field: (integer_literal) @key) @expression
((try_expression (_) @value) @expression (#set! steps "branch()"))
((await_expression (_) @value) @expression (#set! steps "__await__()|"))
((index_expression . (_) @value (range_expression)) @expression)
((index_expression . (_) @value) @expression (#set! steps "index()"))
((unary_expression "*" (_) @value) @expression (#set! steps "deref()|"))
((macro_invocation macro: (_) @_name (token_tree) @value) @expression (#match? @_name "ready$") (#set! steps "__ready__()"))
((macro_invocation macro: (_) @_name (token_tree) @value) @expression (#any-of? @_name "vec" "pin" "dbg"))
((macro_invocation macro: (_) @_name) @builtin (#eq? @_name "format") (#set! name "String"))

[(struct_expression name: (_) @type) (type_cast_expression type: (_) @type) (qualified_type alias: (_) @type)] @expression
[(parenthesized_expression (_) @value) (reference_expression value: (_) @value) (expression_statement (_) @value)
 (unsafe_block (_) @value) (async_block (_) @value) (block (_) @value .) (else_clause (_) @value)
 (if_expression consequence: (_) @value alternative: (_)? @value)
 (match_expression body: (match_block (match_arm value: (_) @value)))
 (binary_expression left: (_) @value operator: ["+" "-" "*" "/" "|" "&"])
 (reference_type type: (_) @value) (pointer_type type: (_) @value) (dynamic_type trait: (_) @value)
 (abstract_type trait: (_) @value) (bounded_type (_) @value) (bracketed_type (_) @value) (type_binding type: (_) @value)
 (higher_ranked_trait_bound type: (_) @value)] @expression
([(tuple_expression) (tuple_type)] @items @tuple (#set! bare))
((array_type element: (_) @argument) @builtin (#set! name "Vec"))
((array_expression) @items @builtin (#set! name "Vec"))
((string_literal) @builtin (#set! name "str"))
([(integer_literal) (range_expression)] @builtin (#set! name "usize"))
(primitive_type) @builtin

((identifier) @pattern (#match? @pattern "^[A-Z]"))
((tuple_pattern) @items @pattern (#set! positional))
((tuple_struct_pattern type: (_) @type) @items @pattern (#set! positional))
(struct_pattern type: (_) @type) @items @pattern
(field_pattern name: (shorthand_field_identifier) @key @item) @pattern
(field_pattern name: (_) @key pattern: (_) @item) @pattern
((slice_pattern) @items @pattern (#set! steps "*"))
[(or_pattern) (captured_pattern) (ref_pattern) (mut_pattern) (reference_pattern)] @items @pattern
[(scoped_identifier) (range_pattern) (string_literal) (integer_literal)] @pattern
