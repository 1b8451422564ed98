# Renders one long video on eight runners, and joins the parts.
# Copy it to .github/workflows/, and replace OWNER/foldreel@main with where you get foldreel.
name: Long video

on: [workflow_dispatch]

permissions:
  contents: read

jobs:
  render:
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        shard: [1, 2, 3, 4, 5, 6, 7, 8]
    steps:
      - uses: actions/checkout@v4
      - uses: OWNER/foldreel@main
        with:
          scene: film.json
          output: parts/${{ matrix.shard }}.mp4
          options: --shard=${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.shard }}
          path: parts
          retention-days: 1

  join:
    needs: render
    runs-on: ubuntu-24.04
    steps:
      - uses: OWNER/foldreel@main
      - uses: actions/download-artifact@v4
        with:
          pattern: part-*
          path: parts
          merge-multiple: true
      - run: foldreel join parts/*.mp4 -o film.mp4
      - uses: actions/upload-artifact@v4
        with:
          name: film
          path: film.mp4
