(function_declaration name: (_) @name result: (_)? @returns) @define.function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: [(pointer_type (_) @owner) (type_identifier) @owner (generic_type) @owner]))
  name: (_) @name result: (_)? @returns) @define.method
(method_elem name: (_) @name result: (_)? @returns) @define.method
[(func_literal result: (_)? @returns) (function_type result: (_)? @returns)] @scope.function

[(if_statement) (for_statement) (expression_switch_statement) (type_switch_statement) (expression_case) (type_case)
 (default_case) (communication_case)] @scope.block
[(if_statement (block) @scope.block) (for_statement (block) @scope.block) (statement_list (block) @scope.block)]

; A named struct or interface shares its scope with its body.
(type_spec name: (_) @name type: (struct_type)) @define.struct
(type_spec type: (struct_type (field_declaration_list (field_declaration !name type: (_) @base)))) @define.struct
(type_spec name: (_) @name type: (interface_type)) @define.interface
(type_spec type: (interface_type (type_elem . (_) @base .))) @define.interface
((type_spec name: (_) @name type: (_) @base) @define.class (#set! kind "type"))
(type_alias name: (_) @name type: (_) @type) @define.type
((type_spec type: [(struct_type) (interface_type)] @scope.shared))
[(struct_type) (interface_type)] @scope.class
(struct_type (field_declaration_list (field_declaration !name type: (_) @base))) @scope.class

(field_declaration name: (_) @name type: (_) @type) @define.field
((field_declaration !name type: [(type_identifier) @name (qualified_type name: (_) @name) (generic_type type: (type_identifier) @name)] @type) @define.field
  (#set! shorthand))

(type_parameter_declaration name: (_) @name type: (_) @base) @define.type_parameter
(method_declaration receiver: (parameter_list (parameter_declaration type: [
  (generic_type (type_arguments (type_elem (type_identifier) @name @define.type_parameter)))
  (pointer_type (generic_type (type_arguments (type_elem (type_identifier) @name @define.type_parameter))))])))
((method_declaration receiver: (parameter_list (parameter_declaration name: (_) @name type: (_) @type) @define.parameter)) (#set! receiver))
(_ result: (parameter_list (parameter_declaration name: (_) @name type: (_) @type) @define.variable))
(_ parameters: (parameter_list (parameter_declaration name: (_)? @name type: (_) @type) @define.parameter))
(_ parameters: (parameter_list (parameter_declaration name: (_) @name) @define.parameter))
((variadic_parameter_declaration name: (_)? @name type: (_) @type) @define.parameter (#set! variadic))

(const_spec name: (identifier) @name type: (_)? @type value: (_)? @value) @define.constant
((var_spec name: (identifier) @name type: (_)? @type value: (_)? @value) @define.variable (#set! positional))
(short_var_declaration left: (_) @name right: (_) @value) @define.variable
(receive_statement left: (_) @name ":=" right: (_) @value) @define.variable
((range_clause left: (_) @name ":=" right: (_) @value) @define.variable (#set! steps "__range__()"))
(type_switch_statement alias: (_) @name @define.variable value: (_) @value)
(type_switch_statement alias: (expression_list (_) @name) (type_case . type: (_) @type . (statement_list) @narrow))
((labeled_statement label: (_) @name) @define.label (#set! space "label") (#set! hoist "function"))

(import_spec name: (package_identifier) @name path: (_) @source) @define.import
(import_spec name: (dot) path: (_) @source) @define.wildcard
((import_spec !name path: (_) @name @source) @define.import (#set! spelling "(\\w+)(?:[.-]go)?(?:[./]v\\d+)?$"))
