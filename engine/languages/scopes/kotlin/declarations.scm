(package_header (qualified_identifier) @package)
(import (qualified_identifier) @source "*") @define.wildcard
(import (qualified_identifier) @source (identifier) @name) @define.import
(import (qualified_identifier (identifier) @name .) @source .) @define.import

(class_declaration "interface" name: (_) @name (delegation_specifiers)? @bases) @define.interface
[(class_declaration name: (_) @name) (object_declaration name: (_) @name)] @define.class
[(class_declaration (delegation_specifiers) @bases) (object_declaration (delegation_specifiers) @bases)] @define.class
(object_literal (delegation_specifiers)? @bases) @scope.class
(class_declaration name: (_) @type (enum_class_body (enum_entry . (identifier) @name) @define.constant))
(type_alias type: (_) @name "=" . (_) @type) @define.type
(type_parameter (identifier) @name (user_type)? @base) @define.type_parameter

((function_declaration [(user_type) (nullable_type)] @owner @type . name: (_)) @define.function (#set! has_self) (#set! also_bound))
(function_declaration (function_value_parameters) . [(user_type) (nullable_type) (function_type)] @returns) @define.function
(function_declaration (function_body "=" (_) @result)) @define.function
(function_declaration name: (_) @name) @define.function
[(lambda_literal) (anonymous_function) (secondary_constructor) (getter) (setter)] @scope.function
(function_type (_) @returns .) @scope.function
[(block) (for_statement) (catch_block) (when_expression)] @scope.block

(class_parameter (identifier) @name . (_) @type) @define.field
((function_value_parameters (parameter) @define.parameter . "=") (#set! optional))
((function_value_parameters (parameter_modifiers) @_modifier . (parameter) @define.parameter) (#eq? @_modifier "vararg") (#set! variadic))
(parameter (identifier) @name . (_) @type) @define.parameter
(function_type_parameters [(user_type) (nullable_type)] @type @define.parameter)
(lambda_parameters (variable_declaration (identifier) @name (_)? @type) @define.parameter)
((lambda_literal "{" @define.parameter) @_lambda (#not-match? @_lambda "^\\{[^{}=]*->") (#set! name "it"))
(setter (identifier) @name @define.parameter)

((property_declaration [(user_type) (nullable_type)] @owner . (variable_declaration)) @define.variable (#set! also_bound))
(property_declaration (variable_declaration (identifier) . (_) @type)) @define.variable
(property_declaration "=" . (_) @value) @define.variable
(property_declaration (variable_declaration (identifier) @name)) @define.variable
(multi_variable_declaration (variable_declaration (identifier) @name) @define.variable)
((for_statement (variable_declaration (identifier) @name) @define.variable . (_) @value) (#set! steps "*"))
(when_subject (variable_declaration (identifier) @name) . (_) @value) @define.variable
(catch_block (identifier) @name @define.variable . (_) @type)
(if_expression condition: (is_expression left: (_) @name "is" right: (_) @type) . (_) @narrow)
