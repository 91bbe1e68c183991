/** For books that bring no style of their own. Sizes, faces and colours are left to the reading app. */
export const STYLE = `p { margin: 0; text-indent: 1.3em; }
h1, h2, h3, h4, h5, h6 { margin: 1.5em 0 1em; text-align: center; page-break-after: avoid; }
h1 + p, h2 + p, h3 + p, td p, li p, .lines, .note p, .subtitle p { text-indent: 0; }
img { max-width: 100%; }
table { margin: 1em auto; border-collapse: collapse; }
td, th { padding: 0.2em 0.5em; }
blockquote { margin: 0 0 0 1.5em; }
.annotation, .cite, .epigraph, .lines, .note, .stanza { margin-top: 1em; margin-bottom: 1em; }
.epigraph { margin-left: 25%; }
.annotation, .epigraph, .was-i, .was-em { font-style: italic; }
.subtitle, .was-b, .was-strong, .was-h1, .was-h2, .was-h3 { font-weight: bold; }
.subtitle, .picture { margin: 1em 0; text-align: center; text-indent: 0; }
.signature { text-align: right; }
.poem { margin-left: 2em; }
.verse { padding-left: 2em; text-align: left; text-indent: -2em; }
.note-mark { font-size: 0.75em; line-height: 0; text-decoration: none; vertical-align: super; }
`;
