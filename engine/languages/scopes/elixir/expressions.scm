(dot left: (_) @object right: (identifier) @name) @reference
((alias) @name @source @reference (#match? @name "\\."))
((unary_operator operator: "@" operand: (identifier) @name) @reference (#set! space "attribute"))
(call target: (_) @callee (arguments)? @arguments) @call
([(arguments) (tuple) (list) (map) (map_content) (keywords) (bitstring)] @items @pattern (#set! steps "__part__"))
[(pair value: (_) @item) (binary_operator left: (_) @item operator: ["\\\\" "::"]) (binary_operator left: (_) @item operator: ["=" "|" "<>" "=>"] right: (_) @item)] @pattern
[(unary_operator) (struct) (string) (atom) (integer) (call)] @pattern
