(namespace_definition name: (_) @path) @module
(class_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @interface
(trait_declaration name: (_) @name) @trait
(enum_declaration name: (_) @name) @enum

(function_definition name: (_) @name) @function
(method_declaration name: (_) @name) @method
(assignment_expression
  left: (variable_name (name) @name)
  right: [(anonymous_function body: (_) @body) (arrow_function body: (_) @body)]) @function

(enum_case name: (_) @name) @constant
(const_declaration (const_element . (name) @name)) @constant
(function_call_expression
  function: (name) @_call (#eq? @_call "define")
  arguments: (arguments . (argument [(string) (encapsed_string)] @name))) @constant
(property_declaration (property_element name: (variable_name (name) @name))) @property
(property_promotion_parameter name: (variable_name (name) @name)) @attribute
(program (expression_statement (assignment_expression left: (variable_name (name) @name)) @variable))

(namespace_use_declaration (namespace_use_clause . (_) @source)) @import
(namespace_use_declaration
  (namespace_name) @source
  "\\" @separator
  (namespace_use_group (namespace_use_clause . (_) @member))) @import
[(require_expression [(string) (encapsed_string)] @source)
 (require_once_expression [(string) (encapsed_string)] @source)
 (include_expression [(string) (encapsed_string)] @source)
 (include_once_expression [(string) (encapsed_string)] @source)] @import

; Pest.
(function_call_expression
  function: (name) @_call (#any-of? @_call "describe" "it" "test")
  arguments: (arguments . (argument [(string) (encapsed_string)] @name) . (argument [(anonymous_function) (arrow_function)]))) @test_case
