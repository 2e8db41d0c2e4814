; What JavaScript and TypeScript share.

[(function_declaration name: (_) @name) (generator_function_declaration name: (_) @name)] @function
(class_declaration name: (_) @name) @class
(method_definition name: (_) @name) @method
(decorator) @decorator

(variable_declarator
  name: (identifier) @name
  value: [(arrow_function body: (_) @body) (function_expression body: (_) @body) (generator_function body: (_) @body)]) @function
(variable_declarator name: (identifier) @name value: (class body: (_) @body)) @class

(variable_declarator
  name: (identifier) @name
  value: (call_expression function: (identifier) @_call (#eq? @_call "require"))) @local
(lexical_declaration "const" (variable_declarator name: (identifier) @name) @constant)
(variable_declarator name: (identifier) @name) @variable

(export_statement
  declaration: (lexical_declaration (variable_declarator
    name: [
      (object_pattern [
        (shorthand_property_identifier_pattern) @name
        (pair_pattern value: [(identifier) @name (object_pattern (shorthand_property_identifier_pattern) @name)])
        (object_assignment_pattern left: (_) @name)
        (rest_pattern (identifier) @name)])
      (array_pattern [(identifier) @name (assignment_pattern left: (identifier) @name) (rest_pattern (identifier) @name)])]) @constant))

; What CommonJS exports: a function in a wrapper, or any value that is made on the spot.
(assignment_expression
  left: (member_expression object: (_) @_exports (#any-of? @_exports "exports" "module.exports") property: (_) @name)
  right: (call_expression arguments: (arguments [(arrow_function body: (_) @body) (function_expression body: (_) @body)]))) @function
(assignment_expression
  left: (member_expression object: (_) @_exports (#any-of? @_exports "exports" "module.exports") property: (_) @name)
  right: [
    (call_expression function: (_) @_call (#not-eq? @_call "require"))
    (new_expression) (object) (array) (string) (template_string) (number) (regex) (true) (false)]) @constant
(assignment_expression
  left: (member_expression) @_exports (#eq? @_exports "module.exports")
  right: (object
    (pair
      key: (property_identifier) @name
      value: (call_expression arguments: (arguments [(arrow_function) (function_expression)]))) @function))

; Jest, Mocha, Jasmine, Vitest, Playwright, Deno and node:test.
(call_expression
  function: [(identifier) (member_expression) (call_expression)] @_call
  arguments: (arguments . [(string) (template_string)] @name [(arrow_function body: (_) @body) (function_expression body: (_) @body)])
  (#match? @_call "^((Deno|QUnit|t)[.])?[fx]?(describe|context|suite|it|test|specify)($|[.](only|skip|each|for|describe|concurrent|serial|fails|failing|todo))")) @test_case

(pair
  key: [(property_identifier) (string)] @name
  value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @method

(assignment_expression
  left: (member_expression
    object: (member_expression object: (_) @scope property: (_) @_prototype (#eq? @_prototype "prototype"))
    property: (_) @name)
  right: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @method
(assignment_expression
  left: (member_expression object: (identifier) @scope property: (_) @name (#not-match? @scope "^(exports|module)$"))
  right: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @method
(assignment_expression
  left: [(identifier) @name (member_expression property: (_) @name (#not-eq? @name "exports"))]
  right: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @function
(assignment_expression left: (member_expression object: (this) property: (_) @name)) @attribute

; A function or class expression also goes by its own name, unless that only repeats the one above.
([(variable_declarator name: (_) @_bound value: [(function_expression name: (_) @name) (class name: (_) @name)] @local)
  (pair key: (_) @_bound value: (function_expression name: (_) @name) @local)
  (assignment_expression
    left: [(identifier) @_bound (member_expression property: (_) @_bound)]
    right: (function_expression name: (_) @name) @local)]
 (#eq? @_bound @name))
[(function_expression name: (_) @name) (generator_function name: (_) @name)] @function
(class name: (_) @name) @class

[(arrow_function) (function_expression) (generator_function) (class_static_block)
 (for_statement) (for_in_statement) (if_statement) (try_statement)] @local

[(import_statement source: (_) @source) (export_statement source: (_) @source)] @import
(call_expression function: (import) arguments: (arguments . (string) @source)) @import
(call_expression
  function: (identifier) @_call (#eq? @_call "require")
  arguments: (arguments . (string) @source)) @import
