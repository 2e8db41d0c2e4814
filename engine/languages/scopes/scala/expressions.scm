((identifier) @self (#eq? @self "this"))
((identifier) @super (#eq? @super "super"))
[(field_expression value: (_) @object field: (_) @name) (stable_type_identifier . (_) @object (type_identifier) @name)
 (stable_identifier . (_) @object (identifier) @name .)] @reference
(infix_expression left: (_) @object operator: (_) @name @reference)
((import_declaration (identifier) @object . (identifier) @name @reference) (#set! space "any"))
((import_declaration (identifier) @object . (namespace_selectors [(identifier) @name (_ name: (identifier) @name)] @reference)) (#set! space "any"))
((arguments (assignment_expression left: (identifier) @name) @reference) (#set! guess))

(call_expression function: (_) @callee arguments: (_) @arguments) @call
((instance_expression . (_) @callee) @call (#set! constructs))
[(generic_type type: (_) @type type_arguments: (_) @arguments) (generic_function function: (_) @type type_arguments: (_) @arguments)] @generic
[(parenthesized_expression (_) @value) (block (_) @value .) (compound_type (_) @value) (lazy_parameter_type (_) @value)] @expression
((string) @builtin (#set! name "String"))

((identifier) @pattern (#match? @pattern "^[A-Z]"))
((tuple_pattern) @items @pattern (#set! positional))
([(case_class_pattern pattern: (_) @item) (infix_pattern left: (_) @item right: (_) @item) (typed_pattern pattern: (_) @item)
  (capture_pattern (_) @item)] @pattern (#set! steps "__part__"))
