(package_clause name: (_) @package !body)
(package_clause name: (_) @name body: (_)) @define.module
(import_declaration (identifier) @value . (namespace_wildcard) @define.wildcard)
(import_declaration (identifier) @name @value @define.import .)
(namespace_selectors (identifier) @name @value @define.import)
[(arrow_renamed_identifier name: (_) @value alias: (identifier) @name) (as_renamed_identifier name: (_) @value alias: (identifier) @name)] @define.import

(class_definition name: (_) @name) @define.class
(class_definition extend: (extends_clause type: (_) @base)) @define.class
((object_definition name: (_) @name) @define.class (#set! kind "object"))
(object_definition extend: (extends_clause type: (_) @base)) @define.class
(trait_definition name: (_) @name) @define.trait
(trait_definition extend: (extends_clause type: (_) @base)) @define.trait
(enum_definition name: (_) @name) @define.enum
(instance_expression . (_) @base (template_body) @scope.class)
[(simple_enum_case name: (_) @name) (full_enum_case name: (_) @name)] @define.constant
(type_definition name: (_) @name type: (_)? @type) @define.type
[(type_parameters name: (identifier) @name @define.type_parameter) (covariant_type_parameter name: (_) @name @define.type_parameter)
 (contravariant_type_parameter name: (_) @name @define.type_parameter)]

([(function_definition) (function_declaration)] @define.function (#not-match? @define.function "^[^(=]*\\(") (#set! getter))
[(function_definition name: (_) @name return_type: (_)? @returns body: (_) @result) (function_declaration name: (_) @name return_type: (_)? @returns)] @define.function
((lambda_expression) @scope.function (#set! lambda))
[(block) (indented_block) (case_clause) (for_expression)] @scope.block
(class_parameter name: (_) @name type: (_) @type) @define.field
((parameter default_value: (_)) @define.parameter (#set! optional))
[(parameter name: (_) @name type: (_) @type) (binding name: (_) @name type: (_)? @type)] @define.parameter
(lambda_expression parameters: (identifier) @name @define.parameter)
[(val_definition pattern: (_) @name type: (_)? @type value: (_) @value) (var_definition pattern: (_) @name type: (_)? @type value: (_) @value)
 (val_declaration name: (_) @name type: (_) @type) (enumerator . (_) @name)] @define.variable
(case_clause pattern: (typed_pattern pattern: (_) @name type: (_) @type) @define.variable)
((case_clause pattern: [(identifier) (tuple_pattern) (case_class_pattern) (infix_pattern) (capture_pattern)] @name @define.variable) (#not-match? @name "^[A-Z]\\w*$"))
