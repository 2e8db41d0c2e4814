(class_declaration "extension" name: (_) @type) @scope.extension
(class_declaration "extension" (inheritance_specifier inherits_from: (_) @base)) @scope.extension
(class_declaration name: (type_identifier) @name body: (_) @body) @define.class
(class_declaration name: (type_identifier) (inheritance_specifier inherits_from: (_) @base)) @define.class
(protocol_declaration name: (_) @name body: (_) @body) @define.interface
(protocol_declaration (inheritance_specifier inherits_from: (_) @base)) @define.interface
(typealias_declaration name: (type_identifier) @name "=" . (_) @type) @define.type
(associatedtype_declaration name: (type_identifier) @name) @define.type
(type_parameter . (type_identifier) @name (user_type)? @base) @define.type_parameter
(enum_entry name: (simple_identifier) @name @define.constant)

[(function_declaration "func" . (simple_identifier) @name) (protocol_function_declaration "func" . (simple_identifier) @name)] @define.function
[(function_declaration "->" . (_) @returns) (protocol_function_declaration "->" . (_) @returns)] @define.function
(init_declaration "init" @name) @define.constructor
[(lambda_literal) (subscript_declaration) (function_type)] @scope.function
[(statements) (if_statement) (for_statement) (while_statement) (switch_entry) (catch_block)] @scope.block
((_ (parameter) @define.parameter . "=") (#set! optional))
(parameter (simple_identifier) @name . ":" (_) @type .) @define.parameter
(lambda_parameter name: (simple_identifier) @name) @define.parameter

(property_declaration name: (pattern bound_identifier: (_) @name) (type_annotation)? @type value: (_)? @value) @define.variable
(protocol_property_declaration name: (pattern bound_identifier: (_) @name) (type_annotation) @type) @define.variable
((for_statement item: (pattern bound_identifier: (_) @name) @define.variable collection: (_) @value) (#set! steps "*"))
(if_statement bound_identifier: (_) @name @define.variable . "=" . (_) @value)
(guard_statement bound_identifier: (_) @name @define.variable . "=" . (_) @value)
(pattern bound_identifier: (_) @name) @define.variable
((pattern (pattern (simple_identifier) @name) @define.variable) (#not-match? @name "^[A-Z]"))
