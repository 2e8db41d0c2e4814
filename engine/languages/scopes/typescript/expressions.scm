[(this) (this_type)] @self
(super) @super
((call_expression function: (_) @_name arguments: (arguments . (string) @source)) @module (#any-of? @_name "require" "import"))

[(member_expression object: (_) @object property: (_) @name) (nested_identifier object: (_) @object property: (_) @name)
 (nested_type_identifier module: (_) @object name: (_) @name)] @reference
(object [(pair key: (property_identifier) @name) (method_definition name: (property_identifier) @name)] @reference) @literal
(variable_declarator name: (object_pattern (pair_pattern key: (_) @name) @reference) value: (_) @object)
(required_parameter pattern: (object_pattern (pair_pattern key: (_) @name) @reference) type: (_) @object)
(import_statement (import_clause (named_imports (import_specifier name: (_) @name alias: (_)) @reference)) source: (_) @source)
(export_statement (export_clause (export_specifier name: (_) @name alias: (_)) @reference) source: (_) @source)
((export_specifier name: (_) @name) @reference (#set! space "any"))
((export_statement value: (identifier) @name) @reference (#set! space "any"))

((generic_type name: (_) @_name type_arguments: (type_arguments (_) @value)) @expression (#eq? @_name "ReturnType") (#set! steps "()"))
((generic_type name: (_) @_name type_arguments: (type_arguments (_) @value)) @expression (#eq? @_name "Awaited") (#set! steps "__awaited__|"))
(call_expression function: (_) @callee type_arguments: (_)? @type_arguments arguments: (_) @arguments) @call
((new_expression constructor: (_) @callee type_arguments: (_)? @type_arguments arguments: (_)? @arguments) @call (#set! constructs))
(generic_type name: (_) @type type_arguments: (_) @arguments) @generic
(extends_clause value: (_) @type type_arguments: (_)? @arguments) @generic
(instantiation_expression . (_) @type type_arguments: (_) @arguments) @generic
[(subscript_expression object: (_) @value index: [(string) (number)] @key) (lookup_type . (_) @value (literal_type) @key)] @expression
([(subscript_expression object: (_) @value) (lookup_type . (_) @value)] @expression (#set! steps "__index__|*"))
((await_expression (_) @value) @expression (#set! steps "__awaited__|"))

(as_expression . (_) @value (_)? @type .) @expression
[(parenthesized_expression (_) @value) (non_null_expression (_) @value) (satisfies_expression . (_) @value)
 (assignment_expression right: (_) @value) (ternary_expression consequence: (_) @value alternative: (_) @value)
 (binary_expression left: (_) @value operator: ["||" "??"] right: (_) @value) (binary_expression operator: "&&" right: (_) @value)
 (type_annotation (_) @value) (opting_type_annotation (_) @value) (omitting_type_annotation (_) @value)
 (parenthesized_type (_) @value) (union_type (_) @value) (intersection_type (_) @value) (readonly_type (_) @value)
 (optional_type (_) @value) (constraint (_) @value) (default_type (_) @value) (type_query (_) @value)
 (conditional_type consequence: (_) @value alternative: (_) @value)
 (required_parameter type: (_) @value) (optional_parameter type: (_) @value)] @expression

(tuple_type) @items @tuple
((array_type (_) @argument) @builtin (#set! name "Array"))
((array) @items @builtin (#set! name "Array"))
((spread_element (_) @value) @expression (#set! steps "*"))
([(string) (template_string) (template_literal_type) (literal_type (string))] @builtin (#set! name "string"))
((regex) @builtin (#set! name "RegExp"))
((predefined_type) @builtin (#any-of? @builtin "string" "number" "boolean" "symbol"))

(object_pattern) @items @pattern
((array_pattern) @items @pattern (#set! positional))
(shorthand_property_identifier_pattern) @key @item @pattern
(pair_pattern key: (_) @key value: (_) @item) @pattern
[(object_assignment_pattern left: (_) @item) (assignment_pattern left: (_) @item) (rest_pattern (_) @item)] @pattern

[(variable_declarator type: (_) @type value: (_) @value) (public_field_definition type: (_) @type value: (_) @value)
 (required_parameter type: (_) @type value: (_) @value) (satisfies_expression . (_) @value (_) @type)
 (as_expression . (_) @value (_) @type) (assignment_expression left: (_) @like right: (_) @value)] @expects
((object (pair key: (_) @key value: (_) @value) @expects) @literal (#set! steps "__index__"))
(object (method_definition name: (_) @key) @value @expects) @literal
((array (_) @value) @literal @expects (#set! steps "*"))
