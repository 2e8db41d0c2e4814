((preproc_def name: (_) @name) @define.constant (#set! hoist "file") (#set! kind "macro"))
((preproc_function_def name: (_) @name) @define.macro (#set! hoist "file"))
(preproc_params (identifier) @name @define.parameter)
([(preproc_def value: (_) @code) (preproc_function_def value: (_) @code)] (#match? @code "\\b[A-Za-z_]"))

(namespace_definition "inline") @define.nothing
((namespace_definition name: (_) @_name) @define.nothing @scope.block (#eq? @_name "std"))
(namespace_definition name: (_) @name) @define.module
(using_declaration "namespace" (_) @value) @define.wildcard
(using_declaration [(qualified_identifier name: (identifier) @name) (qualified_identifier name: (qualified_identifier name: (identifier) @name))] @value) @define.import
(namespace_alias_definition name: (_) @name (_) @source) @define.import

; What a template declares belongs to the scope around it, and sees the template's parameters.
((template_declaration) @scope.template (#set! transparent))
[(type_parameter_declaration (type_identifier) @name) (optional_type_parameter_declaration name: (_) @name)
 (variadic_type_parameter_declaration (type_identifier) @name)] @define.type_parameter

((field_declaration type: [(struct_specifier !name) (union_specifier !name)] @define.nothing !declarator))
(class_specifier name: [(type_identifier) @name (template_type name: (_) @name)] body: (_) @body) @define.class
(class_specifier (base_class_clause [(type_identifier) (template_type) (qualified_identifier)] @base)) @define.class
[(struct_specifier name: [(type_identifier) @name (template_type name: (_) @name)]? body: (_) @body) (union_specifier name: (_)? @name body: (_))] @define.struct
(struct_specifier (base_class_clause [(type_identifier) (template_type) (qualified_identifier)] @base)) @define.struct
(enum_specifier ["class" "struct"] name: (_) @name body: (_)) @define.enum
(enum_specifier name: (_) @name @define.type body: (_))
(enumerator name: (_) @name) @define.constant
(alias_declaration name: (_) @name type: (_) @type) @define.type
((type_definition type: (_) @type declarator: (_) @name @define.constant) (#set! kind "type"))

((function_definition !type declarator: (function_declarator declarator: (identifier) @name)) @define.function (#set! space "constructor"))
((declaration !type declarator: (function_declarator declarator: (identifier) @name) @define.function) (#set! space "constructor") (#set! declaration))
((function_definition !type declarator: (function_declarator declarator: (qualified_identifier))) @define.function (#set! space "constructor"))
(function_definition declarator: (function_declarator (trailing_return_type (_) @returns))) @define.function
(function_definition type: (_) @returns) @define.function
(function_definition declarator: [
  (function_declarator declarator: [(identifier) (field_identifier) (operator_name)] @name)
  (_ (function_declarator declarator: [(identifier) (field_identifier) (operator_name)] @name))]) @define.function
((function_definition declarator: [
  (function_declarator declarator: (qualified_identifier scope: (_) @owner @type name: (identifier) @name))
  (function_declarator declarator: (qualified_identifier name: (qualified_identifier scope: (_) @owner @type name: (identifier) @name)))
  (_ (function_declarator declarator: (qualified_identifier scope: (_) @owner @type name: (identifier) @name)))]) @define.function
  (#set! has_self))
((compound_statement (declaration type: (_) @type declarator: (function_declarator declarator: (identifier) @name) @define.variable)))
((field_declaration type: (_) @returns declarator: [
  (function_declarator declarator: (field_identifier) @name) (_ (function_declarator declarator: (field_identifier) @name))] @define.function)
  (#set! declaration))
((declaration type: (_) @returns declarator: [
  (function_declarator declarator: (identifier) @name) (_ (function_declarator declarator: (identifier) @name))] @define.function)
  (#set! declaration))
((lambda_expression) @scope.function (#set! lambda))
[(compound_statement) (for_statement) (for_range_loop) (if_statement) (catch_clause)] @scope.block
(parameter_declaration type: (_) @type declarator: (_)? @name) @define.parameter
((optional_parameter_declaration type: (_) @type declarator: (_)? @name) @define.parameter (#set! optional))
((variadic_parameter_declaration declarator: (_) @name) @define.parameter (#set! variadic))

(field_declaration type: (_) @type declarator: (_) @name @define.field)
((declaration type: (_) @type declarator: (init_declarator declarator: (_) @name value: (_) @value) @define.variable) (#set! inferred))
(declaration type: (_) @type declarator: [(identifier) (pointer_declarator) (reference_declarator) (array_declarator)] @name @define.variable)
((for_range_loop type: (_) @type declarator: (_) @name @define.variable right: (_) @value) (#set! inferred) (#set! steps "*"))
((labeled_statement label: (_) @name) @define.label (#set! space "label") (#set! hoist "function"))
