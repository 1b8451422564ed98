name: foldreel
description: Put foldreel on the PATH of an Ubuntu runner, and render a scene if one is given.
branding:
  icon: film
  color: blue

inputs:
  scene:
    description: A scene file to render. Leave it out to run foldreel in later steps.
    default: ""
  output:
    description: Where to write. Its ending picks the format.
    default: "{scene}.mp4"
  options:
    description: More options for foldreel render, one to a line, such as --size=800x450. No shell reads them.
    default: ""

runs:
  using: composite
  steps:
    # hashFiles cannot see an action's own folder.
    - name: Name the build
      id: build
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        sum=$(find /etc/os-release Makefile scripts shaders scenes src -type f -exec sha256sum {} + | sort | sha256sum)
        echo "key=foldreel-$(uname -m)-${sum%% *}" >> "$GITHUB_OUTPUT"
        echo "folder=$PWD/build" >> "$GITHUB_OUTPUT"

    - uses: actions/cache@v4
      id: cache
      with:
        path: ${{ steps.build.outputs.folder }}
        key: ${{ steps.build.outputs.key }}

    - name: Install foldreel
      shell: bash
      env:
        RESTORED: ${{ steps.cache.outputs.cache-hit }}
      run: |
        cd "$GITHUB_ACTION_PATH"
        # A restored build matches the sources, but is older than their fresh checkout.
        if [ "$RESTORED" = true ]; then export MAKEFLAGS=--touch; fi
        scripts/setup build
        echo "$PWD/build" >> "$GITHUB_PATH"

    - name: Render
      if: inputs.scene != ''
      shell: bash
      env:
        SCENE: ${{ inputs.scene }}
        OUTPUT: ${{ inputs.output }}
        OPTIONS: ${{ inputs.options }}
      run: |
        mapfile -t options < <(sed '/^$/d' <<< "$OPTIONS")
        foldreel render --output="$OUTPUT" "${options[@]}" -- "$SCENE"
