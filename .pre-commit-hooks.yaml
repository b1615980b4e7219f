- id: robots-lsp-check
  name: Check robots.txt
  description: Finds mistakes and broken expectations.
  entry: robots-lsp check
  language: golang
  files: &names '(?i)(?:^|/)(?:robot|(?:\w+[.-]|_)?robots(?:[._-][\w.-]+)?)\.txt(?:\.(?:liquid|erb|j2|jinja2?|njk|twig|te?mpl|template|tpl|gotmpl|hbs|mustache|ejs|eex|php|in|dist|txt|example|sample|dev|development|test|preview|stage|staging|prod|production))?$'
- id: robots-lsp-fmt
  name: Format robots.txt
  description: Formats files without changing any verdict.
  entry: robots-lsp fmt
  language: golang
  files: *names
