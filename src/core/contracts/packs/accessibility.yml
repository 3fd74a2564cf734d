# Written by `specflo contract init accessibility`. It is yours to edit.
# A tag that spreads props ({...rest}) passes, since the attribute may come from there.
contract_meta:
  id: accessibility
  version: 1

rules:
  non_negotiable:
    - id: ACCESS-001
      title: Every image has alt text
      scope: &markup
        - "**/*.{html,htm,jsx,tsx,vue,svelte,astro}"
        - "!**/*.{test,spec,stories}.*"
        - "!**/{test,tests,__tests__,fixtures,vendor,coverage}/**"
      optional_scope: true
      ignore_comments: true
      behavior:
        forbidden_patterns:
          - pattern: '/<(?:img|IMG)\s(?!(?:=>|"data:[^"]*"|[^>]| > ){0,2000}?(?:(?<=[\s:"''\[])(?:alt|ALT)(?:\]? ?=|\s|\/?>)|(?<=\s)\{alt\}|\{\s*\.\.\.|v-bind=|aria-hidden|aria-label|role=["''](?:none|presentation)))/'
            message: An image needs alt text. Give a decorative one alt="".
      examples:
        violations: ['<img src="chart.png">']
        compliant: ['<img src="chart.png" alt="Sales by month">', '<img onLoad={() => show()} alt="" />']

    - id: ACCESS-002
      title: A button that shows only an icon has a name
      scope: *markup
      optional_scope: true
      ignore_comments: true
      behavior:
        forbidden_patterns:
          - pattern: '/<button\b(?:(?!aria-label|title=|\{\s*\.\.\.)(?:=>|[^>])){0,1000}(?<!=)>\s*(?:<\w*Icon\w*(?:(?!aria-label|title=)[^>])*\/>|<svg\b(?:(?!<title|aria-label|<\/svg>)[^]){0,4000}<\/svg>|<i\s[^>]*><\/i>)\s*<\/button>/'
            message: A screen reader has nothing to call this button. Add aria-label.
      examples:
        violations: ["<button onClick={() => close()}><CloseIcon /></button>"]
        compliant: ['<button aria-label="Close"><CloseIcon /></button>', "<button><SaveIcon /> Save</button>"]

    - id: ACCESS-003
      title: Every form field can be labelled
      scope: *markup
      optional_scope: true
      ignore_comments: true
      behavior:
        forbidden_patterns:
          - pattern: '/<(?:input|select|textarea)\s(?!(?:=>|[^>]){0,2000}?(?:\bid=|aria-label|title=|\{\s*\.\.\.|v-bind=|\bhidden\b|\bread[oO]nly\b|type=["'']?(?:submit|reset|button|image)))(?<!<[lL]abel\b(?:(?!<\/[lL]abel>)[^]){0,600})/'
            message: This field has no label. Wrap it in one, or give it an id or aria-label.
      examples:
        violations: ['<input type="text" placeholder="Name">']
        compliant: ['<label>Name <input type="text"></label>', '<input id="name">', '<input type="hidden" name="step">']

    - id: ACCESS-004
      title: The tab order follows the page
      scope: *markup
      optional_scope: true
      ignore_comments: true
      behavior:
        forbidden_patterns:
          - pattern: '/\stabindex=["''{]?[1-9]/i'
            message: A positive tabindex jumps the queue. Use 0, and order the markup.
      examples:
        violations: ["<a tabIndex={3}>Help</a>"]
        compliant: ['<div tabindex="0">', '<div tabindex="-1">']
