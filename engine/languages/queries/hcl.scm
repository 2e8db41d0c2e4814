(config_file (body [
  (block . (identifier) . (string_lit (template_literal) @scope) . (string_lit) @name) @struct
  (attribute (identifier) @name) @variable]))
(block . (identifier) @_type (#eq? @_type "module") . (string_lit) @name) @module
(block . (identifier) @_type (#any-of? @_type "variable" "output") . (string_lit) @name) @variable
(config_file (body (block . (identifier) . (string_lit) @name . (block_start)) @struct))
(block . (identifier) @_type (#eq? @_type "locals") (body (attribute (identifier) @name) @constant))

(block
  . (identifier) @_type (#eq? @_type "module")
  (body (attribute (identifier) @_key (#eq? @_key "source") (expression) @source) @import))
