(function_definition
  declarator: [
    (function_declarator declarator: [(identifier) @name (parenthesized_declarator (identifier) @name)])
    (pointer_declarator declarator: [
      (function_declarator declarator: (identifier) @name)
      (pointer_declarator declarator: (function_declarator declarator: (identifier) @name))])]) @function

; A function that returns a pointer to a function: `int (*pick(char *name))(int)`.
(function_definition
  declarator: [
    (function_declarator declarator: (parenthesized_declarator (pointer_declarator (function_declarator declarator: (identifier) @name))))
    (pointer_declarator declarator:
      (function_declarator declarator: (parenthesized_declarator (pointer_declarator (function_declarator declarator: (identifier) @name)))))]) @function
(declaration
  declarator: [
    (function_declarator declarator: (parenthesized_declarator (pointer_declarator (function_declarator declarator: (identifier) @name))))
    (pointer_declarator declarator:
      (function_declarator declarator: (parenthesized_declarator (pointer_declarator (function_declarator declarator: (identifier) @name)))))]) @function

; Whatever else has a body, such as a function that a macro declares, still holds only locals.
(function_definition body: (_) @local)

(declaration
  declarator: [
    (function_declarator declarator: (identifier) @name)
    (pointer_declarator declarator: [
      (function_declarator declarator: (identifier) @name)
      (pointer_declarator declarator: (function_declarator declarator: (identifier) @name))])]) @function

(declaration
  declarator: [
    (identifier) @name
    (pointer_declarator declarator: [(identifier) @name (array_declarator declarator: (identifier) @name)])
    (array_declarator declarator: (identifier) @name)
    (init_declarator declarator: [
      (identifier) @name
      (_ declarator: [(identifier) @name (_ declarator: (identifier) @name)])])]) @variable

(struct_specifier name: (type_identifier) @name body: (_)) @struct
(union_specifier name: (type_identifier) @name body: (_)) @struct
(enum_specifier name: (type_identifier) @name body: (_)) @enum
(enumerator name: (_) @name) @constant
(field_declaration
  declarator: [
    (field_identifier) @name
    (_ declarator: [
      (field_identifier) @name
      (parenthesized_declarator (_ declarator: (field_identifier) @name))
      (_ declarator: [
        (field_identifier) @name
        (_ declarator: (field_identifier) @name)
        (parenthesized_declarator (_ declarator: (field_identifier) @name))])])]) @property

(type_definition
  declarator: [
    (type_identifier) @name
    (primitive_type) @name
    (_ declarator: [
      (type_identifier) @name
      (parenthesized_declarator [(type_identifier) @name (_ declarator: (type_identifier) @name)])
      (_ declarator: [
        (type_identifier) @name
        (parenthesized_declarator [(type_identifier) @name (_ declarator: (type_identifier) @name)])])])]) @type

(preproc_def name: (_) @name) @macro
(preproc_function_def name: (_) @name) @macro

(preproc_include path: (_) @source) @import
