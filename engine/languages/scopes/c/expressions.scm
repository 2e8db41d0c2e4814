(field_expression argument: (_) @object field: (_) @name) @reference
(offsetof_expression type: (_) @object member: (_) @name) @reference
([(struct_specifier name: (_) @name !body) (union_specifier name: (_) @name !body) (enum_specifier name: (_) @name !body)] @reference
  (#set! space "tag"))
(initializer_list (initializer_pair . designator: (field_designator (_) @name)) @reference) @literal
(initializer_pair designator: (field_designator (_) @object) . designator: (field_designator (_) @name)) @reference

(call_expression function: (_) @callee arguments: (_) @arguments) @call
[(cast_expression type: (_) @type) (compound_literal_expression type: (_) @type) (type_descriptor type: (_) @type)] @expression
; A pointer and an array are taken for what they hold.
[(parenthesized_expression (_) @value) (pointer_expression argument: (_) @value) (subscript_expression argument: (_) @value)
 (update_expression argument: (_) @value) (assignment_expression left: (_) @value) (comma_expression right: (_) @value)
 (conditional_expression consequence: (_) @value alternative: (_) @value) (expression_statement (_) @value)
 (binary_expression left: (_) @value operator: ["+" "-"])] @expression

[(pointer_declarator declarator: (_) @item) (array_declarator declarator: (_) @item) (function_declarator declarator: (_) @item)
 (parenthesized_declarator (_) @item) (attributed_declarator . (_) @item)] @pattern

[(declaration type: (_) @type declarator: (init_declarator value: (_) @value)) (compound_literal_expression type: (_) @type value: (_) @value)
 (initializer_pair designator: (field_designator (_) @like) . value: (_) @value)] @expects
(initializer_list [(initializer_list) @value (initializer_pair designator: (subscript_designator) . value: (_) @value)]) @literal @expects
