[(class_definition name: (_) @name) (object_definition name: (_) @name) (full_enum_case name: (_) @name)] @class
(trait_definition name: (_) @name) @trait
(enum_definition name: (_) @name) @enum
(package_object name: (_) @name) @module
(type_definition name: (_) @name) @type

(template_body (function_definition name: (_) @name) @method)
[(function_definition name: (_) @name) (function_declaration name: (_) @name)] @function
(extension_definition parameters: (parameters (parameter type: (_) @path))) @extension

(simple_enum_case name: (_) @name) @constant
(class_parameter ["val" "var"] name: (_) @name) @property
(class_definition "case" class_parameters: (_ (class_parameter name: (_) @name) @property))
(full_enum_case class_parameters: (_ (class_parameter name: (_) @name) @property))
[(val_definition pattern: (identifier) @name)
 (var_definition pattern: (identifier) @name)
 (val_declaration name: (_) @name)
 (var_declaration name: (_) @name)
 (given_definition name: (_) @name)] @variable

[(block) (lambda_expression) (case_block)] @local

; A path is a flat run of names, so its first and last one are captured.
(import_declaration . (identifier) @source (identifier) @source .) @import
(import_declaration . (identifier) @source (identifier)? @source . (namespace_wildcard)) @import
(import_declaration
  . (identifier) @source (identifier)? @source
  . (namespace_selectors [(identifier) @member (_ name: (_) @member)])) @import

; ScalaTest and MUnit.
(call_expression
  function: (call_expression
    function: (identifier) @_call (#any-of? @_call "test" "describe" "it" "property")
    arguments: (arguments . (string) @name))
  arguments: (_) @body) @test_case
