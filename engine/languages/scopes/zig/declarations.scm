(variable_declaration . (identifier) @name [(struct_declaration) (union_declaration) (opaque_declaration)]) @define.struct
(variable_declaration . (identifier) @name (enum_declaration)) @define.enum
(variable_declaration [(struct_declaration) (union_declaration) (opaque_declaration) (enum_declaration)] @scope.shared)
[(struct_declaration) (union_declaration) (opaque_declaration) (enum_declaration)] @scope.class
((container_field name: (_) @name type: (_)? @type) @define.field (#set! space "field"))

(function_declaration name: (_) @name type: (_) @returns) @define.function
(parameter name: (_) @name type: (_) @type) @define.parameter
(return_expression (_) @return)
[(block) (if_statement) (if_expression) (for_statement) (for_expression) (while_statement) (while_expression) (switch_case) (catch_expression)] @scope.block

((variable_declaration . (identifier) @name (builtin_function (builtin_identifier) @_import (arguments (string) @source))) @define.import
  (#eq? @_import "@import"))
(variable_declaration ["const" "var"] . (identifier) @name type: (_) @type) @define.variable
(variable_declaration ["const" "var"] . (identifier) @name "=" . (_) @value) @define.variable
[(if_statement condition: (_) @value . (payload . (identifier) @name @define.variable))
 (while_statement condition: (_) @value . (payload . (identifier) @name @define.variable))
 (for_statement . (_) @value (payload . (identifier) @name @define.variable))]
(payload (identifier) @name @define.variable)
