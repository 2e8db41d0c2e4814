(function_declaration name: (_) @name) @function

(method_declaration
  receiver: (parameter_list
    (parameter_declaration type: [(type_identifier) @scope (generic_type) @scope (pointer_type (_) @scope)]))
  name: (_) @name) @method
(method_elem name: (_) @name) @method

(type_spec name: (_) @name type: (struct_type)) @struct
(type_spec name: (_) @name type: (interface_type)) @interface
[(type_spec name: (_) @name) (type_alias name: (_) @name)] @type

(const_spec (identifier) @name) @constant
(var_spec (identifier) @name) @variable
(field_declaration (field_identifier) @name) @property

(import_spec path: (_) @source) @import

; Subtests, and Ginkgo.
(call_expression
  function: (_) @_call (#any-of? @_call "t.Run" "b.Run" "Describe" "Context" "When" "It")
  arguments: (argument_list . (interpreted_string_literal) @name . (func_literal body: (_) @body))) @test_case
