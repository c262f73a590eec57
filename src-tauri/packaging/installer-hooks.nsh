; Included by Tauri's installer script, after its utils.nsh.

; Tauri ends every process that runs the executable, and ours are the memory servers of the user's
; AI tools. Windows cannot delete a running executable but can rename it, so this takes its place.
; Should Tauri rename the macro, !macroundef fails the build.
!macroundef CheckIfAppIsRunning
!macro CheckIfAppIsRunning executablePath productName
  Delete "${executablePath}.old-*"
  Delete "${executablePath}"
  System::Call "kernel32::GetTickCount() i .R0"
  ; The temporary folder leaves nothing of ours behind, but only works on the same drive.
  ${If} ${FileExists} "${executablePath}"
    Rename "${executablePath}" "$TEMP\${productName}.old-$R0"
  ${EndIf}
  ${If} ${FileExists} "${executablePath}"
    Rename "${executablePath}" "${executablePath}.old-$R0"
  ${EndIf}
  ${If} ${FileExists} "${executablePath}"
    Abort "Another program holds ${executablePath}. Close it, then try again."
  ${EndIf}
  ClearErrors
!macroend

!macro NSIS_HOOK_PREUNINSTALL
  ; An installer that replaces an earlier version runs the uninstaller where it lies. Started by
  ; the user, the uninstaller runs from a temporary copy.
  ${If} $UpdateMode <> 1
  ${AndIf} $EXEDIR != $INSTDIR
  ${AndIf} ${FileExists} "$INSTDIR\${MAINBINARYNAME}.exe"
    ${If} $PassiveMode <> 1
      MessageBox MB_YESNO|MB_ICONQUESTION \
        "Disconnect your AI tools from ${PRODUCTNAME} first?$\n$\nOtherwise they will keep trying to start it. Your memories are kept either way." \
        /SD IDYES IDNO keep_connections
    ${EndIf}
    DetailPrint "Disconnecting your AI tools"
    nsExec::ExecToLog '"$INSTDIR\${MAINBINARYNAME}.exe" integrations uninstall --everything --keep-modified'
    Pop $R0
    ${If} $R0 != 0
    ${AndIf} $PassiveMode <> 1
      MessageBox MB_YESNO|MB_ICONEXCLAMATION|MB_DEFBUTTON2 \
        "Some tools could not be disconnected. Open ${PRODUCTNAME} to see why.$\n$\nUninstall anyway?" \
        /SD IDYES IDYES keep_connections
      Abort "${PRODUCTNAME} is still installed."
    ${EndIf}
    keep_connections:
  ${EndIf}
!macroend
