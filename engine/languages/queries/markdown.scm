(atx_heading . (_) @level heading_content: (_) @name) @heading
(setext_heading heading_content: (_) @name (_) @level .) @heading
