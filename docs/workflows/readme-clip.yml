# Renders the README's clip again when its scene changes. The same scene gives the same bytes, so a run that changes
# nothing commits nothing. Copy it to .github/workflows/, and replace OWNER/foldreel@main with where you get foldreel.
name: README clip

on:
  push:
    branches: [main]
    paths: ["demo/**"]

permissions:
  contents: write

jobs:
  clip:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: OWNER/foldreel@main
        with:
          scene: demo/scene.json
          output: docs/demo.webp
          options: |
            --size=800x450
            --max-size=5MB
      - name: Commit the clip if it changed
        run: |
          git add docs/demo.webp
          git diff --cached --quiet && exit
          git -c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' \
            commit -m 'Render the README clip'
          git push
