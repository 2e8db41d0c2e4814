(field_access object: (_) @type field: (this)) @expression
(this) @self
((type_identifier) @self (#eq? @self "__Self__"))
("enum" @builtin (#set! name "Enum"))
(super) @super

(field_access object: (_) @object field: (identifier) @name) @reference
[(scoped_type_identifier . (_) @object (type_identifier) @name .) (scoped_identifier scope: (_) @object name: (_) @name)] @reference
((method_invocation object: (_)? @object name: (_) @name) @reference (#set! space "method"))
((method_reference . (_) @object (identifier) @name .) @reference (#set! space "method"))
((annotation name: (_) @object arguments: (annotation_argument_list (element_value_pair key: (_) @name) @reference)) (#set! space "method"))
([(annotation name: (identifier) @name) (marker_annotation name: (identifier) @name)] @reference (#set! space "type"))
([(break_statement (identifier) @name) (continue_statement (identifier) @name)] @reference (#set! space "label"))
((import_declaration (scoped_identifier name: (_) @name) @reference) (#set! space "any"))
((switch_label (identifier) @name @literal) @reference (#set! or_value))

(method_invocation name: (_) @callee arguments: (_) @arguments) @call
((object_creation_expression type: (_) @callee arguments: (_) @arguments) @call (#set! constructs))
(generic_type . (_) @type (type_arguments) @arguments) @generic
((array_access array: (_) @value) @expression (#set! steps "*"))
[(cast_expression type: (_) @type) (catch_type (_) @type) (wildcard (_) @type .) (annotated_type (_) @type .)] @expression
[(parenthesized_expression (_) @value) (ternary_expression consequence: (_) @value alternative: (_) @value)
 (assignment_expression left: (_) @value) (binary_expression left: (_) @value operator: ["+" "-" "*" "/" "%"])] @expression

([(array_type element: (_) @argument) (array_creation_expression type: (_) @argument)] @builtin (#set! name "Array"))
((class_literal (_) @argument) @builtin (#set! name "Class"))
((string_literal) @builtin (#set! name "String"))
([(decimal_integer_literal) (hex_integer_literal)] @builtin (#set! name "int"))
((decimal_floating_point_literal) @builtin (#set! name "double"))
((character_literal) @builtin (#set! name "char"))
([(true) (false)] @builtin (#set! name "boolean"))
[(integral_type) (floating_point_type) (boolean_type)] @builtin

[(local_variable_declaration type: (_) @type declarator: (variable_declarator value: (_) @value))
 (field_declaration type: (_) @type declarator: (variable_declarator value: (_) @value))
 (assignment_expression left: (_) @like right: (_) @value) (cast_expression type: (_) @type value: (_) @value)
 (switch_expression condition: (_) @like body: (switch_block (_ (switch_label (identifier) @value))))] @expects
