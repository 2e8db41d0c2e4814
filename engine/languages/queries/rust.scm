[(function_item name: (_) @name) (function_signature_item name: (_) @name)] @function
[(struct_item name: (_) @name) (union_item name: (_) @name)] @struct
(enum_item name: (_) @name) @enum
(enum_variant name: (_) @name) @constant
(field_declaration name: (_) @name) @property
(trait_item name: (_) @name) @trait
[(type_item name: (_) @name) (associated_type name: (_) @name)] @type
(mod_item name: (_) @name body: (_)) @module
(macro_definition name: (_) @name) @macro
[(const_item name: (_) @name) (static_item name: (_) @name)] @constant
(attribute_item) @decorator

(impl_item type: (_) @path) @extension
(impl_item type: [(reference_type type: (_) @path) (dynamic_type trait: (_) @path)]) @extension

; The grammar sees only tokens in `name! { ... }`, where crates often put whole items.
(source_file (macro_invocation (token_tree . "{") @code))
(declaration_list (macro_invocation (token_tree . "{") @code))
(expression_statement (macro_invocation (token_tree . "{") @code))

(mod_item name: (_) @source !body) @import
(extern_crate_declaration name: (_) @source) @import
(use_declaration
  argument: [
    (identifier) @source
    (scoped_identifier) @source
    (use_as_clause path: (_) @source)
    (use_wildcard (_) @source)]) @import
(use_declaration (scoped_use_list path: (_) @source list: (use_list (self)))) @import
(use_declaration
  (scoped_use_list
    path: (_) @source
    "::" @separator
    list: (use_list [
      (identifier) @member
      (scoped_identifier) @member
      (use_as_clause path: (_) @member)
      (use_wildcard (_) @member)
      (scoped_use_list path: (_) @member)]))) @import
