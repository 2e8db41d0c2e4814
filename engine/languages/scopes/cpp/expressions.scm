(this) @self
((call_expression function: (template_function name: (_) @_name arguments: (_ (_) @type))) @expression (#match? @_name "_cast$"))
((call_expression function: (qualified_identifier name: (template_function name: (_) @_name arguments: (_ . (_) @argument)))) @builtin
  (#any-of? @_name "make_unique" "make_shared") (#set! name "unique_ptr"))
(qualified_identifier name: [(qualified_identifier) (template_type) (template_function)] @value) @expression

(field_expression argument: (_) @object field: [(field_identifier) @name (template_method name: (_) @name)]) @reference
(qualified_identifier scope: (_) @object name: [
  (identifier) @name (type_identifier) @name (template_type name: (_) @name) (template_function name: (_) @name)
  (qualified_identifier scope: [(namespace_identifier) @name (template_type name: (_) @name)])]) @reference
(nested_namespace_specifier (namespace_identifier) @object . (namespace_identifier) @name) @reference
(initializer_list (initializer_pair . designator: (field_designator (_) @name)) @reference) @literal

(call_expression function: (_) @callee arguments: (_) @arguments) @call
((new_expression type: (_) @callee arguments: (_)? @arguments) @call (#set! constructs))
[(template_type name: (_) @type arguments: (_) @arguments) (template_function name: (_) @type arguments: (_) @arguments)] @generic
((subscript_expression argument: (_) @value) @expression (#set! steps "at()|"))
[(cast_expression type: (_) @type) (compound_literal_expression type: (_) @type) (type_descriptor type: (_) @type) (dependent_type (_) @type)] @expression
[(parenthesized_expression (_) @value) (pointer_expression argument: (_) @value) (assignment_expression left: (_) @value)
 (conditional_expression consequence: (_) @value alternative: (_) @value)] @expression
(primitive_type) @builtin

((structured_binding_declarator) @items @pattern (#set! positional))
[(pointer_declarator declarator: (_) @item) (array_declarator declarator: (_) @item) (function_declarator declarator: (_) @item)
 (parenthesized_declarator (_) @item) (reference_declarator (_) @item) (variadic_declarator (_) @item)] @pattern
[(declaration type: (_) @type declarator: (init_declarator value: (_) @value)) (compound_literal_expression type: (_) @type value: (_) @value)] @expects
