; A macro's arguments are read as the code that they usually are.
((macro_invocation (token_tree . "{") @code) (#set! inside))
(macro_invocation (token_tree . ["(" "["]) @code)

((mod_item name: (_) @name body: (_)) @define.module (#set! closed))
(_ (attribute_item (attribute (identifier) @_key value: (_) @source)) . (mod_item !body) @define.module (#eq? @_key "path"))
(_ (attribute_item (attribute (identifier) @_key value: (_) @source)) . (attribute_item) . (mod_item !body) @define.module (#eq? @_key "path"))
((mod_item name: (_) @name !body) @define.module (#set! external))
((macro_definition name: (_) @name) @define.macro (#set! space "macro"))
(macro_rule) @scope.block
(token_binding_pattern name: (_) @name) @define.parameter

[(struct_item name: (_) @name) (union_item name: (_) @name)] @define.struct
(enum_item name: (_) @name) @define.enum
(enum_variant name: (_) @name) @define.variant
(trait_item name: (_) @name bounds: (_)? @bases) @define.trait
(impl_item trait: (_)? @base type: (_) @type) @scope.extension
(type_item name: (_) @name type: (_) @type) @define.type
(associated_type name: (_) @name bounds: (_)? @bases) @define.type
((field_declaration name: (_) @name type: (_) @type) @define.field (#set! space "field"))
(ordered_field_declaration_list type: (_) @type @define.parameter)
(type_parameter name: (_) @name bounds: (_)? @bases) @define.type_parameter
(const_parameter name: (_) @name) @define.type_parameter
(where_predicate left: (type_identifier) @name bounds: (_) @bases) @bound

[(function_item name: (_) @name return_type: (_)? @returns) (function_signature_item name: (_) @name return_type: (_)? @returns)] @define.function
((closure_expression return_type: (_)? @returns body: (_) @result) @scope.function (#set! lambda))
(function_type return_type: (_)? @returns) @scope.function
(function_item body: (block [(expression_statement) (_expression)] @result .)) @define.function
[(block) (match_arm) (if_expression) (while_expression) (for_expression)] @scope.block

((parameter pattern: (self)) @define.nothing)
(function_item parameters: (parameters (parameter pattern: (self) @name type: (_) @type)) body: (_) @narrow)
(parameter pattern: (_) @name type: (_) @type) @define.parameter
(closure_parameters [(identifier) (tuple_pattern) (reference_pattern) (mut_pattern) (struct_pattern) (tuple_struct_pattern) "_"] @name @define.parameter)
(function_type parameters: (parameters (_type) @type @define.parameter))

[(const_item name: (_) @name type: (_) @type) (static_item name: (_) @name type: (_) @type)] @define.constant
((let_declaration pattern: (_) @name type: (_)? @type value: (_)? @value) @define.variable (#set! inferred))
(if_expression
  condition: [(let_condition pattern: (_) @name @define.variable value: (_) @value)
              (let_chain (let_condition pattern: (_) @name @define.variable value: (_) @value))]
  consequence: (_) @until)
(while_expression condition: [(let_condition pattern: (_) @name @define.variable value: (_) @value)
                              (let_chain (let_condition pattern: (_) @name @define.variable value: (_) @value))])
((match_expression value: (_) @value body: (match_block (match_arm pattern: (match_pattern . (_) @name @define.variable))))
  (#not-match? @name "^[A-Z]\\w*$"))
((for_expression pattern: (_) @name @define.variable value: (_) @value) (#set! steps "*"))

[(use_declaration argument: [(identifier) @name (scoped_identifier name: (_) @name)] @value @define.import)
 (use_list [(identifier) @name (scoped_identifier name: (_) @name)] @value @define.import)]
(use_as_clause path: [(identifier) (scoped_identifier) (crate) (super)] @value alias: (_) @name) @define.import
(scoped_use_list path: (_) @value list: (use_list (use_as_clause path: (self) alias: (_) @name) @define.import))
(scoped_use_list path: [(identifier) @name (scoped_identifier name: (_) @name)] @value @define.import list: (use_list (self)))
(use_wildcard (_) @value) @define.wildcard
(extern_crate_declaration name: (_) @source alias: (_) @name) @define.import
