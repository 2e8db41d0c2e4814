"this" @self
"base" @super
[(member_access_expression name: (generic_name) @value) (qualified_name name: (generic_name) @value)] @expression
[(member_access_expression expression: _ @object name: [(identifier) @name (generic_name (identifier) @name)])
 (qualified_name qualifier: (_) @object name: [(identifier) @name (generic_name (identifier) @name)])] @reference
((member_binding_expression name: [(identifier) @name (generic_name (identifier) @name)]) @reference (#set! guess))
(conditional_access_expression condition: (_) @object [
  (member_binding_expression name: (identifier) @name)
  (_ . (member_binding_expression name: (identifier) @name))
  (_ . (_ . (member_binding_expression name: (identifier) @name)))] @reference)
(object_creation_expression type: (_) @object initializer: (initializer_expression (assignment_expression left: (identifier) @name) @reference))
((invocation_expression function: (_) @object arguments: (argument_list (argument name: (_) @name) @reference)) (#set! space "parameter"))
((object_creation_expression type: (_) @object arguments: (argument_list (argument name: (_) @name) @reference)) (#set! space "parameter"))
([(variable_declaration type: (identifier) @name @reference) (parameter type: (identifier) @name @reference)
  (property_declaration type: (identifier) @name @reference) (method_declaration returns: (identifier) @name @reference)
  (object_creation_expression type: (identifier) @name @reference) (type_argument_list (identifier) @name @reference)
  (nullable_type type: (identifier) @name @reference) (array_type type: (identifier) @name @reference)]
  (#set! space "type"))

(invocation_expression function: (_) @callee arguments: (_) @arguments) @call
((object_creation_expression type: (_) @callee arguments: (_)? @arguments) @call (#set! constructs))
(argument name: (_) @key (_) @value .) @named
(generic_name (identifier) @type (type_argument_list) @arguments) @generic
((element_access_expression expression: (_) @value) @expression (#set! steps "__index__()"))
((await_expression (_) @value) @expression (#set! steps "Result"))
[(cast_expression type: (_) @type) (as_expression right: (_) @type) (nullable_type type: (_) @type) (ref_type type: (_) @type)] @expression
[(parenthesized_expression (_) @value) (argument (_) @value .) (postfix_unary_expression (_) @value) (conditional_access_expression (_) @value .)
 (conditional_expression consequence: (_) @value alternative: (_) @value) (binary_expression left: (_) @value operator: "??" right: (_) @value)] @expression
((array_type type: (_) @argument) @builtin (#set! name "List"))
([(string_literal) (verbatim_string_literal) (interpolated_string_expression)] @builtin (#set! name "string"))
((integer_literal) @builtin (#set! name "int"))
((boolean_literal) @builtin (#set! name "bool"))
((predefined_type) @builtin (#not-eq? @builtin "object"))
((predefined_type) @builtin (#eq? @builtin "object") (#set! name "Object"))
(argument (lambda_expression) @value) @literal @expects
