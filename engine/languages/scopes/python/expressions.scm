((identifier) @self (#eq? @self "Self"))
((attribute attribute: (_) @_name) @self (#eq? @_name "Self"))
((call function: (identifier) @_name) @super (#eq? @_name "super"))
((call function: (_) @_name arguments: (argument_list . (_) @type)) @expression (#match? @_name "(^|\\.)cast$"))
((call function: (identifier) @_name arguments: (argument_list . (_) @value .)) @expression (#eq? @_name "type"))

(attribute object: (_) @object attribute: (_) @name) @reference
(member_type (type) @object (identifier) @name) @reference
(class_pattern . (dotted_name (identifier) @object . (identifier) @name) @reference)
(class_pattern . (dotted_name) @object (case_pattern (keyword_pattern . (identifier) @name) @reference))
((call function: (_) @object arguments: (argument_list (keyword_argument name: (_) @name) @reference)) (#set! space "parameter"))
(import_statement name: [(dotted_name (identifier) @name) @source (aliased_import name: (dotted_name (identifier) @name) @source)]) @reference
(import_from_statement module_name: [(dotted_name (identifier) @name) (relative_import (dotted_name (identifier) @name))] @source) @reference
(import_from_statement module_name: (_) @source name: (aliased_import name: (dotted_name (identifier) @name))) @reference

(call function: (_) @callee arguments: (argument_list) @arguments) @call
(call function: (_) @callee arguments: (generator_expression) @argument) @call
(keyword_argument name: (_) @key value: (_) @value) @named
(generic_type . (_) @type (type_parameter) @arguments) @generic
((subscript value: (_) @value subscript: (slice)) @expression)
((subscript value: (_) @type subscript: (_) @argument) @generic (#set! steps "__getitem__()|*"))

[(type (_) @value) (parenthesized_expression (_) @value) (union_type (_) @value) (expression_statement (_) @value)] @expression
(dotted_name (_) @value .) @expression
(boolean_operator (_) @value) @expression
(binary_operator left: (_) @value operator: "|" right: (_) @value) @expression
(conditional_expression . (_) @value (_) (_) @value .) @expression
[(assignment right: (_) @value) (named_expression value: (_) @value)] @expression
((await (_) @value) @expression (#set! steps "__await__()|"))
((string (string_content) @value) @expression (#match? @value "(?s)^\\s*([\\w.]*[A-Z][\\w.]*|[\\w.]+\\[.*\\]|[\\w.\\[\\]]+ \\| .*)\\s*$"))

[(tuple) (expression_list)] @items @tuple
([(string) (concatenated_string)] @builtin (#set! name "str"))
((integer) @builtin (#set! name "int"))
((list) @items @builtin (#set! name "list"))
((list_splat_pattern) @builtin (#set! name "Sequence"))
((set) @items @builtin (#set! name "set"))
((list_comprehension body: (_) @item) @builtin (#set! name "list"))
((generator_expression body: (_) @item) @builtin (#set! name "Iterator"))
([(dictionary) (dictionary_comprehension) (dictionary_splat_pattern)] @builtin (#set! name "dict"))

([(pattern_list) (tuple_pattern) (list_pattern) (tuple)] @items @pattern (#set! positional))
(list_splat_pattern) @items @pattern
