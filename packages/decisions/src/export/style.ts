export const STYLE = `
article:target { outline: 2px solid var(--link); }
article.past { border-style: dashed; background: none; }
summary { padding: .5rem 0; color: var(--soft); cursor: pointer; }
ol, ul { margin: .25rem 0; padding-left: 1.5rem; }
ol > li { margin: .4rem 0; }
ul { padding: 0; list-style: none; }
.text { white-space: pre-wrap; }
.choice { padding-left: .7rem; border-left: 3px solid var(--yes); }
.past .choice { border-color: var(--line); }
@media print {
  nav { display: none; }
  summary { list-style: none; }
  details::details-content { content-visibility: visible; }
}
`;
