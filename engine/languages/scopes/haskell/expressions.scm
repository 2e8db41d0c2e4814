(qualified module: (module (module_id) @object .) id: (_) @name) @reference
(import module: (module (module_id) @name @reference) @source)
(apply function: (_) @callee) @call
([(apply) (parens) (tuple) (list) (infix) (as) (strict) (irrefutable) (record) (field_pattern)] @items @pattern (#set! steps "__part__"))
[(constructor) (qualified) (field_name) (literal) (operator)] @pattern
