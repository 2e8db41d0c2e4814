((variable_name) @self (#eq? @self "$this"))
([(relative_scope) (named_type) (name) (primitive_type)] @self (#any-of? @self "self" "static"))
((relative_scope) @super (#eq? @super "parent"))

((variable_name (name) @name) @reference (#set! space "variable"))
([(member_access_expression object: (_) @object name: (name) @name) (nullsafe_member_access_expression object: (_) @object name: (name) @name)
  (scoped_property_access_expression scope: (_) @object name: (variable_name (name) @name))] @reference
  (#set! space "field"))
[(member_call_expression object: (_) @object name: (name) @name) (nullsafe_member_call_expression object: (_) @object name: (name) @name)
 (scoped_call_expression scope: (_) @object name: (name) @name) (class_constant_access_expression . (_) @object (name) @name .)] @reference
((qualified_name (name) @name) @source @reference (#match? @source "^\\\\"))
((qualified_name (namespace_name (name) @name @reference)) @source (#match? @source "^\\\\"))
(qualified_name (namespace_name (name) @object .) (name) @name) @reference
(namespace_name (name) @object . (name) @name @reference)
(namespace_use_clause (qualified_name [(name) @name @reference (namespace_name (name) @name @reference)]) @source)
((argument name: (_) @name) @reference (#set! guess))

[(function_call_expression function: (_) @callee arguments: (_) @arguments) (member_call_expression name: (_) @callee arguments: (_) @arguments)
 (nullsafe_member_call_expression name: (_) @callee arguments: (_) @arguments) (scoped_call_expression name: (_) @callee arguments: (_) @arguments)] @call
((object_creation_expression . (_) @callee (arguments)? @arguments) @call (#set! constructs))
[(named_type (_) @value) (optional_type (_) @value) (union_type (_) @value) (type_list (_) @value) (parenthesized_expression (_) @value)
 (argument (_) @value .) (clone_expression (_) @value) (assignment_expression right: (_) @value)
 (conditional_expression body: (_)? @value alternative: (_) @value) (binary_expression left: (_) @value operator: "??" right: (_) @value)] @expression
