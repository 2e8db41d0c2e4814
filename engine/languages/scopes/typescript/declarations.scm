; Functions
[(function_declaration name: (_) @name return_type: (_)? @returns)
 (generator_function_declaration name: (_) @name return_type: (_)? @returns)
 (method_definition name: (_) @name return_type: (_)? @returns)
 (method_signature name: (_) @name return_type: (_)? @returns)
 (abstract_method_signature name: (_) @name return_type: (_)? @returns)] @define.function
((function_signature name: (_) @name return_type: (_)? @returns) @define.function (#set! declaration))
((class_body (method_signature) @define.function) (#set! declaration))
([(method_definition "get") (method_signature "get")] @define.function (#set! getter))
([(method_definition "set") (method_signature "set")] @define.function (#set! setter))
((call_signature return_type: (_)? @returns) @define.function (#set! name "__call__"))
((construct_signature type: (_)? @returns) @define.function (#set! name "__call__"))
((arrow_function return_type: (_)? @returns body: (_) @result) @scope.function (#set! lambda))
[(function_expression return_type: (_)? @returns) (generator_function return_type: (_)? @returns)
 (function_type return_type: (_) @returns) (constructor_type type: (_) @returns)] @scope.function
((function_expression name: (_) @name @define.variable) @value (#set! kind "function"))
(return_statement (_) @return)
[(statement_block) (for_statement) (for_in_statement) (catch_clause) (switch_body) (conditional_type) (index_signature)] @scope.block

((required_parameter pattern: (this)) @define.parameter (#set! receiver))
((required_parameter pattern: (rest_pattern)) @define.parameter (#set! variadic))
([(optional_parameter) (required_parameter value: (_))] @define.parameter (#set! optional))
(formal_parameters (_ pattern: (_) @name type: (_)? @type value: (_)? @value) @define.parameter)
(arrow_function parameter: (_) @name @define.parameter)
((formal_parameters (_ [(accessibility_modifier) "readonly"] pattern: (identifier) @name @define.field type: (_)? @type value: (_)? @value))
  (#set! hoist "class"))

; Types
[(class_declaration name: (_) @name) (abstract_class_declaration name: (_) @name)] @define.class
[(class_declaration (class_heritage [(extends_clause) @base (implements_clause) @bases]))
 (abstract_class_declaration (class_heritage [(extends_clause) @base (implements_clause) @bases]))] @define.class
(class name: (_)? @name (class_heritage (extends_clause) @base)?) @define.class
(interface_declaration name: (_) @name (extends_type_clause)? @bases) @define.interface
(type_alias_declaration name: (_) @name value: (_) @type) @define.type
(enum_declaration name: (_) @name) @define.enum
(enum_body [(property_identifier) @name (enum_assignment name: (_) @name)] @define.constant)
[(internal_module name: (_) @name body: (_)) (module name: (identifier) @name body: (_))] @define.module
[(internal_module body: (_) @scope.shared) (module body: (_) @scope.shared)]
(type_parameter name: (_) @name constraint: (_)? @base) @define.type_parameter
(type_parameter !constraint value: (_) @base) @define.type_parameter
[(mapped_type_clause name: (_) @name) (infer_type . (type_identifier) @name)] @define.type_parameter
((object_type) @scope.class (#set! literal))
((object_type (index_signature (mapped_type_clause type: (index_type_query (_) @base)))) @scope.class)
((index_signature type: (_) @type @define.field) (#set! name "__index__") (#set! hoist "class"))
(index_signature name: (_) @name @define.variable)
[(property_signature name: (_) @name type: (_)? @type) (public_field_definition name: (_) @name type: (_)? @type value: (_)? @value)] @define.field

; Objects
((object) @scope.class (#set! literal))
(object (spread_element (_) @base)) @scope.class
(pair key: [(property_identifier) (string)] @name value: (_) @value) @define.field
((shorthand_property_identifier) @name @value @define.field (#set! shorthand))
((assignment_expression left: (member_expression object: (this) @owner property: (_) @name) right: (_) @value) @define.field
  (#set! instance) (#set! assigned))
((assignment_expression
  left: (member_expression object: (member_expression object: (identifier) @owner property: (_) @_prototype) property: (_) @name)
  right: (_) @value) @define.field
  (#eq? @_prototype "prototype"))

; Imports and exports
(import_statement (import_clause (identifier) @name @define.import) source: (_) @source (#set! member "default") (#set! or_module))
(import_statement (import_clause (namespace_import (identifier) @name) @define.import) source: (_) @source)
(import_statement (import_clause (named_imports (import_specifier name: (_) @name @member !alias) @define.import)) source: (_) @source)
(import_statement (import_clause (named_imports (import_specifier name: (_) @member alias: (_) @name) @define.import)) source: (_) @source)
((import_require_clause (identifier) @name source: (_) @source) @define.import (#set! member "default") (#set! or_module))
((variable_declarator name: (identifier) @name value: (call_expression function: (identifier) @_require arguments: (arguments (string) @source))) @define.import
  (#eq? @_require "require") (#set! member "module.exports") (#set! or_module))
((variable_declarator
  name: (object_pattern [(shorthand_property_identifier_pattern) @name @member (pair_pattern key: (_) @member value: (identifier) @name)] @define.import)
  value: (call_expression function: (identifier) @_require arguments: (arguments (string) @source))) @define.nothing
  (#eq? @_require "require"))
((export_statement (export_clause (export_specifier name: (_) @name @member !alias) @define.import) source: (_) @source) (#set! space "export"))
((export_statement (export_clause (export_specifier name: (_) @member alias: (_) @name) @define.import) source: (_) @source) (#set! space "export"))
((export_statement (export_clause (export_specifier name: (_) @value alias: (_) @name) @define.import) !source) (#set! space "export"))
((export_statement (namespace_export (_) @name) @define.import source: (_) @source) (#set! space "export"))
((export_statement "*" source: (_) @source) @define.wildcard (#set! space "export"))
((export_statement "default" [value: (_) @value declaration: (_ name: (_) @value)]) @define.import (#set! name "default") (#set! space "export"))
((export_statement "=" (_) @value) @define.import (#set! name "default") (#set! space "export"))
((assignment_expression left: (member_expression) @_exports right: (_) @value) @define.import
  (#eq? @_exports "module.exports") (#set! name "module.exports") (#set! space "export") (#set! hoist "file"))
((assignment_expression left: (member_expression) @_exports @define.wildcard right: (_) @value)
  (#eq? @_exports "module.exports") (#set! space "export") (#set! hoist "file"))
((assignment_expression left: (member_expression object: (_) @_exports property: (_) @name) right: (_) @value) @define.import
  (#any-of? @_exports "exports" "module.exports") (#set! space "export") (#set! hoist "file"))
((expression_statement (assignment_expression left: (member_expression object: (identifier) @owner property: (_) @name) right: [(function_expression) (arrow_function)] @value) @define.field)
  (#set! assigned))

; Variables
((variable_declaration (variable_declarator) @define.variable) (#set! hoist "function module file"))
(variable_declarator name: (_) @name type: (_)? @type value: (_)? @value) @define.variable
((for_in_statement kind: _ left: (_) @name @define.variable "of" right: (_) @value) (#set! steps "*"))
(for_in_statement kind: _ left: (_) @name @define.variable "in")
(catch_clause parameter: (_) @name @define.variable)
((labeled_statement label: (_) @name) @define.label (#set! space "label"))

; Tests of a type
(if_statement
  condition: (parenthesized_expression [
    (binary_expression left: (_) @name operator: "instanceof" right: (_) @type)
    (binary_expression (binary_expression left: (_) @name operator: "instanceof" right: (_) @type) operator: "&&")])
  consequence: (_) @narrow)
(ternary_expression condition: (binary_expression left: (_) @name operator: "instanceof" right: (_) @type) consequence: (_) @narrow)
(binary_expression left: (binary_expression left: (_) @name operator: "instanceof" right: (_) @type) operator: "&&" right: (_) @narrow)
