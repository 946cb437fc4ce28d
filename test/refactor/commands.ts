export const FILES = { "a.yaml": "a: 1\nkept: x\nenv: [{ name: A }]\n", "note.txt": "{one, two\\\n" };

/** Flags of `helm install`, and the values that Helm makes of them. */
export const VALUE_FLAGS: readonly (readonly [string, unknown])[] = [
  [
    String.raw`--set a=1,b.c=true,l='{x\,y,2}' --set 'p.example\.com/k=v\,w' --set=colour=#fff --set a=2`,
    { a: 2, b: { c: true }, l: ["x,y", 2], p: { "example.com/k": "v,w" }, colour: "#fff" },
  ],
  [
    String.raw`--set-string a=1 --set a=2 --set-literal 'b={x,y\z}' --set 'c=$HOME %{d}'`,
    { a: "1", b: "{x,y\\z}", c: "$HOME %{d}" },
  ],
  [
    `--set j.k=2 --set-json 'j={"k":1,"l":[{"m":"n,o"}]},e=[]' --set-file f=note.txt,g[0]=note.txt`,
    { j: { k: 2, l: [{ m: "n,o" }] }, e: [], f: FILES["note.txt"], g: [FILES["note.txt"]] },
  ],
  [
    '--set "env[0].value=a b" \\\n  -f a.yaml --set a=',
    { a: "", kept: "x", env: [{ name: "A", value: "a b" }] },
  ],
];
