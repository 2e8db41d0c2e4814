((preproc_def name: (_) @name value: (_)? @value) @define.constant (#set! hoist "file") (#set! kind "macro"))
((preproc_function_def name: (_) @name value: (_)? @result) @define.macro (#set! hoist "file"))
(preproc_params (identifier) @name @define.parameter)
([(preproc_def value: (_) @code) (preproc_function_def value: (_) @code)] (#match? @code "\\b[A-Za-z_]"))

; A struct or a union without a name lends its fields to the one around it.
((field_declaration type: [(struct_specifier !name) (union_specifier !name)] @define.nothing !declarator))
([(struct_specifier name: (_)? @name body: (_)) (union_specifier name: (_)? @name body: (_))] @define.struct
  (#set! space "tag") (#set! hoist "file function block"))
((enum_specifier name: (_) @name body: (_)) @define.enum (#set! space "tag") (#set! hoist "file function block"))
((enumerator name: (_) @name) @define.constant (#set! hoist "file function block"))
((field_declaration type: (_) @type declarator: (_) @name @define.field) (#set! space "field"))
((type_definition type: (_) @type declarator: (_) @name @define.constant) (#set! kind "type"))

((function_definition (storage_class_specifier) @_class) @define.function (#eq? @_class "static") (#set! private))
(function_definition
  type: (_) @returns
  declarator: [
    (function_declarator declarator: [(identifier) @name (parenthesized_declarator (identifier) @name)])
    (pointer_declarator declarator: (function_declarator declarator: (identifier) @name))
    (pointer_declarator declarator: (pointer_declarator declarator: (function_declarator declarator: (identifier) @name)))]) @define.function
(function_definition) @scope.function
((declaration
  type: (_) @returns
  declarator: [
    (function_declarator declarator: [(identifier) @name (parenthesized_declarator (identifier) @name)])
    (pointer_declarator declarator: (function_declarator declarator: (identifier) @name))
    (pointer_declarator declarator: (pointer_declarator declarator: (function_declarator declarator: (identifier) @name)))] @define.function)
  (#set! declaration))
((declaration (storage_class_specifier) @_class declarator: [(function_declarator) (pointer_declarator (function_declarator))] @define.function)
  (#eq? @_class "static") (#set! private))
(function_declarator declarator: [(parenthesized_declarator (pointer_declarator)) (type_identifier)] parameters: (_) @scope.block)
(parameter_declaration type: (_) @type declarator: (_)? @name) @define.parameter

((declaration (storage_class_specifier) @_class declarator: (_) @define.variable) (#eq? @_class "static") (#set! private))
((declaration (storage_class_specifier) @_class declarator: (_) @define.variable) (#eq? @_class "extern") (#set! declaration))
(declaration type: (_) @type declarator: (init_declarator declarator: (_) @name) @define.variable)
(declaration type: (_) @type declarator: [(identifier) (pointer_declarator) (array_declarator) (function_declarator) (attributed_declarator)] @name @define.variable)
[(compound_statement) (for_statement)] @scope.block
((labeled_statement label: (_) @name) @define.label (#set! space "label") (#set! hoist "function"))
