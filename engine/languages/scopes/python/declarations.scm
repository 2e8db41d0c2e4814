(class_definition name: (_) @name superclasses: (_)? @bases body: (_) @body) @define.class
(function_definition name: (_) @name return_type: (_)? @returns body: (_) @body) @define.function
(lambda body: (_) @body @result) @scope.function
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope.block
(return_statement (_) @return)

((decorated_definition (decorator) @_decorator definition: (function_definition) @define.function)
  (#match? @_decorator "(?i)^@[\\w.]*(property|reify)$") (#set! getter))
((decorated_definition (decorator) @_decorator definition: (function_definition) @define.function)
  (#match? @_decorator "\\.(setter|deleter)$") (#set! setter))
((decorated_definition (decorator) @_decorator definition: (function_definition) @define.function)
  (#match? @_decorator "[@.]overload$") (#set! declaration))

; Parameters
((parameters (identifier) @name @define.parameter) (#eq? @name "self") (#set! receiver))
((parameters . (identifier) @name @define.parameter) (#any-of? @name "cls" "mcs") (#set! receiver) (#set! class))
((parameters . (typed_parameter (identifier) @name) @define.parameter) (#any-of? @name "self" "cls") (#set! receiver))
(parameters (identifier) @name @define.parameter)
(lambda_parameters (identifier) @name @define.parameter)
(typed_parameter . (identifier) @name type: (_) @type) @define.parameter
((default_parameter name: (_) @name value: (_) @value) @define.parameter (#set! optional))
((typed_default_parameter name: (_) @name type: (_) @type) @define.parameter (#set! optional))
((parameters [(list_splat_pattern (_) @name) (dictionary_splat_pattern (_) @name)] @value @define.parameter) (#set! variadic))
((lambda_parameters [(list_splat_pattern (_) @name) (dictionary_splat_pattern (_) @name)] @define.parameter) (#set! variadic))
((typed_parameter [(list_splat_pattern (_) @name) (dictionary_splat_pattern (_) @name)] @value) @define.parameter (#set! variadic))

; Types
((assignment
  left: (identifier) @name
  right: (call function: (_) @_maker arguments: (argument_list (keyword_argument name: (_) @_key value: (_) @base)))) @define.type_parameter
  (#match? @_maker "TypeVar$") (#eq? @_key "bound"))
((assignment left: (identifier) @name right: (call function: (_) @_maker)) @define.type_parameter (#match? @_maker "TypeVar$"))
((assignment left: (identifier) @name type: (_) @_alias right: (_) @type) @define.type (#match? @_alias "TypeAlias$"))
((type_alias_statement left: (type (generic_type (identifier) @_name))) @define.type (#any-of? @_name "Tuple" "tuple") (#set! tuple))
(type_alias_statement left: (type [(identifier) @name (generic_type (identifier) @name)]) right: (_) @type) @define.type
(type_alias_statement left: (type (generic_type (type_parameter (type (identifier) @name) @define.type_parameter))))
(_ type_parameters: (type_parameter
  (type [(identifier) @name (constrained_type . (type (identifier) @name) (type) @base)]) @define.type_parameter))
((generic_type (identifier) @_generic (type_parameter (type (string (string_content) @code.nothing)))) (#eq? @_generic "Literal"))
(type (string (string_content) @code))
((subscript value: (_) @_generic subscript: (string (string_content) @code))
  (#match? @_generic "(^|\\.)([A-Z][a-z]\\w*|list|dict|set|tuple|type)$") (#not-match? @_generic "Literal$|Annotated$"))
((assignment type: (_) @_alias right: (string (string_content) @code)) (#match? @_alias "TypeAlias$"))
((call function: (_) @_name arguments: (argument_list . (string (string_content) @code))) (#match? @_name "(^|\\.)cast$"))
((keyword_argument name: (_) @_key value: (string (string_content) @code)) (#eq? @_key "bound"))

; Variables
((assignment left: (attribute object: (identifier) @owner attribute: (_) @name) type: (_)? @type right: (_)? @value) @define.field
  (#any-of? @owner "self" "cls") (#set! instance) (#set! assigned))
((pattern_list (attribute object: (identifier) @owner attribute: (_) @name) @define.field)
  (#any-of? @owner "self" "cls") (#set! instance) (#set! assigned))
((assignment left: [(identifier) (pattern_list) (tuple_pattern) (list_pattern)] @name type: (_)? @type right: (_)? @value) @define.variable
  (#set! inferred))
((named_expression name: (_) @name value: (_) @value) @define.variable (#set! hoist "function class file"))
((for_statement "async" left: (_) @name @define.variable right: (_) @value) (#set! steps "__aiter__() __anext__() __await__()|__aiter__() __anext__()"))
((for_statement left: (_) @name @define.variable right: (_) @value) (#set! steps "*"))
((for_in_clause left: (_) @name right: (_) @value) @define.variable (#set! steps "*"))
((with_item value: (as_pattern . (_) @value alias: (as_pattern_target (_) @name))) @define.variable
  (#set! steps "__aenter__()|__enter__()|__next__()|__anext__()"))
(except_clause (as_pattern . (_) @type alias: (as_pattern_target (_) @name)) @define.variable)
(case_pattern (dotted_name . (identifier) @name .) @define.variable)
(keyword_pattern (dotted_name . (identifier) @name .) @define.variable)
(splat_pattern (identifier) @name @define.variable)
(as_pattern (case_pattern (class_pattern . (dotted_name) @type)?) . (identifier) @name @define.variable)
[(global_statement (identifier) @name @define.outer) (nonlocal_statement (identifier) @name @define.outer)]

; Imports
(import_statement name: (dotted_name . (identifier) @name @source) @define.import)
(import_statement name: (aliased_import name: (_) @source alias: (_) @name) @define.import)
(import_from_statement module_name: (_) @source name: (dotted_name (identifier) @name @member) @define.import)
(import_from_statement module_name: (_) @source name: (aliased_import name: (_) @member alias: (_) @name) @define.import)
(import_from_statement module_name: (_) @source (wildcard_import) @define.wildcard)

; Tests of a type
([(if_statement condition: (call function: (identifier) @_test arguments: (argument_list . (_) @name (_) @type)) consequence: (_) @narrow)
  (elif_clause condition: (call function: (identifier) @_test arguments: (argument_list . (_) @name (_) @type)) consequence: (_) @narrow)]
  (#eq? @_test "isinstance"))
((if_statement condition: (boolean_operator (call function: (identifier) @_test arguments: (argument_list . (_) @name (_) @type)) ) @_all consequence: (_) @narrow)
  (#eq? @_test "isinstance") (#not-match? @_all "\\bor\\b"))
((boolean_operator left: (call function: (identifier) @_test arguments: (argument_list . (_) @name (_) @type)) "and" right: (_) @narrow)
  (#eq? @_test "isinstance"))
((assert_statement . (call function: (identifier) @_test arguments: (argument_list . (_) @name (_) @type))) @narrow
  (#eq? @_test "isinstance") (#set! rest))
((if_statement
  condition: (not_operator (call function: (identifier) @_test arguments: (argument_list . (_) @name (_) @type)))
  consequence: (block [(return_statement) (raise_statement) (continue_statement)] .)) @narrow
  (#eq? @_test "isinstance") (#set! rest))
(match_statement subject: (_) @name body: (block (case_clause (case_pattern (class_pattern . (dotted_name) @type)) consequence: (_) @narrow)))
